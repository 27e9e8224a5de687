name: A repository shows its commits
url: /ada/billing-api
task: |
  Click "1 Commit"
  Verify that the URL contains "/commits/"
  Verify that the page shows "Initial commit"
