name: Issues can be sorted
url: /ada/storefront/issues
task: |
  Open the Sort menu and pick "Oldest"
  Verify that the URL contains "sort=oldest"
