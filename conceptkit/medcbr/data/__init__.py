"""From a table and its images to what MedCBR trains on: lesions, features, reports and batches."""
