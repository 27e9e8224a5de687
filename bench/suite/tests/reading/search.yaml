name: Search finds an issue
url: /ada/storefront/issues
task: |
  Search for "gift"
  Verify that the page shows "Support gift cards"
  Verify that the page does not show "Add dark mode"
