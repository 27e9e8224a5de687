name: A milestone lists its issues
url: /ada/billing-api/milestones
task: |
  Click "Audit"
  Verify that the page shows "Export invoices as CSV"
  Verify that the page does not show "Refunds are rounded down"
