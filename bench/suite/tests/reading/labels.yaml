name: Labels are listed
url: /ada/storefront/issues
task: |
  Click the Labels link
  Verify that the page shows "6 labels"
  Verify that the page shows "urgent"
