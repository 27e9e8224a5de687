name: Public repositories can be searched
url: /explore/repos
sign_in: none
task: |
  Search for "billing"
  Verify that the page shows "Invoices, payments and refunds"
  Verify that the page does not show "How the team works"
