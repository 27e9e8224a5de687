name: The language follows the browser
url: /explore/repos
sign_in: none
locale: de-DE
task: |
  Verify that the page shows "Erkunden"
