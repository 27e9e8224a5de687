name: Users are listed
url: /explore/repos
sign_in: none
task: |
  Click Users
  Verify that the page shows "Grace Hopper"
