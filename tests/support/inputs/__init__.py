"""Small datasets, scripts and examples for jobs to run on."""
