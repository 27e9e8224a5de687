name: An issue shows its description
url: /ada/storefront/issues
task: |
  Click "Add dark mode"
  Verify that the URL ends with "/issues/2"
  Verify that the page shows "Follow the system setting by default."
