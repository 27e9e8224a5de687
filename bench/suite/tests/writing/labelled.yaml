name: File an issue with a label
url: /ada/handbook/issues
task: |
  Click New Issue
  Type "Rounding {{unique}}" into the title
  Choose urgent from Labels
  Click Create Issue
  Verify that the page title contains "Rounding {{unique}}"
  Verify that the page shows "urgent"
