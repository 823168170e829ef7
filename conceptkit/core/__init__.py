"""What every method shares: schemas, findings, tables, images, encoders, the cache and run folders."""
