"""Problems as other judges export them. Each module reads one site's files into the same records."""
