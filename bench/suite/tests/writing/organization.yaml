name: Create an organization
url: /org/create
task: |
  Type "org-{{unique}}" into Organization Name
  Click Create Organization
  Verify that the URL contains "/org/org-{{unique}}"
