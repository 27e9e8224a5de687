name: A visitor can read an issue but not comment
url: /ada/billing-api/issues
sign_in: none
task: |
  Click "Refunds are rounded down"
  Verify that the page shows "A refund of 10.005 pays out 10.00."
  Verify that the page shows "to join this conversation"
