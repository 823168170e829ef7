"""The review app: readers correct and rate what a run made, in their browser."""
