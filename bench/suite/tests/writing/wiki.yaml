name: Write a wiki page
url: /ada/handbook/wiki?action=_new
task: |
  Type "Notes {{unique}}" into Page title
  Type "Bring a coat" into Page content
  Click Save Page
  Verify that the page title contains "Notes {{unique}}"
  Verify that the page shows "Bring a coat"
