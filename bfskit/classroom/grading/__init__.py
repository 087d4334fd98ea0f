"""`gridlib grade`: from a download to the marks and the feedback that go back. Start at run.py."""
