name: A wrong password is refused
url: /user/login
sign_in: none
task: |
  Type "ada" into Username or Email Address
  Type "not-the-one-1" into Password
  Click the Sign In button
  Verify that the page shows "Username or password is incorrect"
