name: A label filters the issues
url: /ada/storefront/issues
task: |
  Open the Label filter and pick "performance"
  Verify that the page shows "Product images load slowly"
  Verify that the page does not show "Add dark mode"
