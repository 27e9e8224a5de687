name: Rename an issue
url: /ada/handbook/issues
task: |
  File the issue "Draft {{unique}}"
  Click the Edit button
  Type "Final {{unique}}" into the title
  Click Save
  Verify that the page title contains "Final {{unique}}"
