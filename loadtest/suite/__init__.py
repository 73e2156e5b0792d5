"""Locust's users. Importing Locust patches the whole process, so only it imports these."""
