name: Comment on an issue
url: /ada/handbook/issues
task: |
  File the issue "Talk {{unique}}"
  Type "Seen on staging" into the comment box
  Click the Comment button
  Verify that the page shows "Seen on staging"
