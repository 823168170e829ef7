"""Between images and text: descriptions for an image, and images for a query."""
