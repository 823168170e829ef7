"""Generated archives to try the methods on. The data set demo_NAME is made by the module NAME."""
