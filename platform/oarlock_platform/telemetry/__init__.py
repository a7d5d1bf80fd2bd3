"""What pods report, and what is made of it: logs, curves, the time ledger and findings."""
