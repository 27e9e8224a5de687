name: Create a label
url: /ada/billing-api/labels
task: |
  Click New Label
  Type "area-{{unique}}" into Name
  Type "#0075ca" into Color
  Click Save
  Verify that the page shows "area-{{unique}}"
