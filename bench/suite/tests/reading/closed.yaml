name: Closed issues are listed apart
url: /ada/storefront/issues
task: |
  Click "2 Closed"
  Verify that the page shows "Upgrade the build tools"
  Verify that the page does not show "Add dark mode"
