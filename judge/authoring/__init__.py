"""A problem setter's jobs: starting a problem, proving it, finding what its tests miss, handing it out."""
