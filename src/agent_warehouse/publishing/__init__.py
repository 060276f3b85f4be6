"""What leaves the warehouse: copies of the marts for BI tools, and results as events."""
