name: A repository shows its README
url: /ada/storefront
task: |
  Click the first "README.md" link
  Verify that the URL ends with "/README.md"
  Verify that the page shows "The customer-facing web shop"
