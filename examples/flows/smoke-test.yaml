# A check for CI: it changes nothing, and fails unless the pages are as it says.
version: 1
task: |
  1. Search for billing
  2. Open the first result
  3. Verify that the page shows "Meter seats and storage by the day"
  4. Verify that the URL contains projects
url: http://localhost:3000
