name: The settings show who is signed in
url: /user/settings
task: |
  Verify that Full Name is "Ada Lovelace"
