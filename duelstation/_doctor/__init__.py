"""The self-test, and the warnings that are watched for during play."""
