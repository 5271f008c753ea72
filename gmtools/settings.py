INSTALLED_APPS = ["sheets"]
