name: A repository shows its branches
url: /ada/billing-api
task: |
  Click "1 Branch"
  Verify that the URL ends with "/billing-api/branches"
  Verify that the page shows "Default Branch"
