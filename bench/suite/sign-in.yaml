url: /user/login
task: Sign in as ada with password {{secret.password}}
