name: Close an issue
url: /ada/handbook/issues
task: |
  File the issue "Stale {{unique}}"
  Click Close Issue
  Verify that the Reopen button is visible
