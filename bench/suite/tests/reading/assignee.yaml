name: An assignee filters the issues
url: /ada/billing-api/issues
task: |
  Open the Assignee filter and pick "grace"
  Verify that the page shows "Monthly report query is slow"
  Verify that the page does not show "Export invoices as CSV"
