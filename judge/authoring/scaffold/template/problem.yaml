problem_format_version: 2025-09
name: Add or Double
uuid: 00000000-0000-4000-8000-000000000000
limits:
  time_limit: 1  # seconds of CPU time
  memory: 256  # MB
