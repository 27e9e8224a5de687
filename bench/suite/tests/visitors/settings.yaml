name: Settings need a sign-in
url: /user/settings
sign_in: none
task: |
  Verify that the URL contains "/user/login"
