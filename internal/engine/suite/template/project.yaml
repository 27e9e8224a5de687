# What all tests share. Run them with: errand test
url: ADDRESS
tests: tests

# errand runs this command, waits for the url to answer, and stops the app afterwards.
# start: npm run dev

# Values for {{names}} in steps. "errand test --env staging" chooses an environment.
# vars:
#   user: ada
# environments:
#   staging:
#     url: https://staging.example.com
#     vars: {user: tester}

# Each is made once. A test that says "sign_in: admin" starts signed in, and any other starts signed out.
# sign_ins:
#   admin: Sign in as {{user}} with password {{secret.password}}

# Steps, or the path of a flow. There are also before_all, after_each and after_all.
# before_each: Click "Accept cookies" if it appears

# Steps of your own.
# steps:
#   Add {{product}} to the cart: |
#     Search for {{product}}
#     Click Add to cart
