"""The paper's networks and residuals as a user would write them in other frameworks."""
