package grammar

import (
	"strings"
	"testing"
)

// wantSorting holds a test against two lists of steps, one a line.
func wantSorting(t *testing.T, test func(string) bool, yes, no string) {
	t.Helper()
	for want, steps := range map[bool]string{true: yes, false: no} {
		for step := range strings.Lines(strings.TrimSpace(steps)) {
			if step = strings.TrimSpace(step); test(step) != want {
				t.Errorf("%q: want %t", step, want)
			}
		}
	}
}

// writtenSteps have the words of goals and questions, but only as names and values.
const writtenSteps = `
	Click Save
	Could you click Save?
	Can you please type Ada into Name?
	Please, could you open Settings?
	Click What's new
	Click "How many seats do I need?"
	Click How do I reset my password?
	Click Forgot password?
	Click forgot password?
	Click the Forgot your password? link
	Click Find out more
	click find out more
	Click the most popular tab
	Click the Most popular link in the sidebar
	click the most popular link in the sidebar
	Click the best sellers link
	Open the Lowest price filter
	Choose Highest rated from Sort
	Select "the most recent" from Order
	Sort by Price descending
	Check Apply for all users
	Check the notify me of all changes checkbox
	Click Sign out of all devices
	click sign out of all devices
	Turn off Email me for every comment
	Type "how many are left?" into Message
	Type How many are left into Message
	Type Are you there? into Message
	Type "the best is yet to come" into Title
	Type 20% less sugar into Slogan
	Type "a random thought" into Note
	Type test data into Name
	Type test into Name
	Fill in Name with "test data"
	Set Discount to 10%
	Set Question to What is your pet's name?
	Subject: Where is my order?
	Search for how to tie a knot
	Search for who wrote Hamlet
	Search for "the cheapest flights"
	Who: Ada
	Create a project named Test Data with priority Highest
	Create an issue titled "Why is it slow?"
	Create an issue titled Why is it slow?
	Click Add a test case
	Click Use a different account
	click use a different account
	Click Sign in with a different account
	Verify that the page shows "Enter a valid address"
	Verify that the page shows Enter a valid address
	Check whether the page shows "Paid"
	Wait for "the best deal"
	I should see "How much?"
	When the user clicks Finish
	Read the Total
	Tell me the value of Total
	Scroll to the Who we are section
	Replace "the least" with "the most" in Notes
	Press Enter
	Go to /search?q=how+many
	Go to shop.test/list?
	Sign in as ada with password what?
	Close the browser`

func TestIsGoal(t *testing.T) {
	wantSorting(t, IsGoal, `
		How do I create a table in Notion?
		how can I invite a teammate
		How to archive a project
		Show me how to export the invoices
		Which product is dearest?
		How many issues are open
		Is the lamp in stock?
		Find the first mention of IBM in the History section
		Fill out the contact form with test data
		Create a project named Backend API with status Planned, priority Urgent, and write a relevant description
		Open the cheapest product
		Click the issue with the most comments
		Open the issue with the most comments in the list
		Search for lamps and open the cheapest
		Type lamp into Search and open the cheapest result
		Delete the largest file
		Click Edit on the cheapest product
		Click Delete for each row
		click on the cheapest product
		Type how many issues are open into Count
		Search for the cheapest flight
		Create a page named Plans with a relevant description
		Lower the price of each poster
		Choose the cheapest plan from Plans
		Set the price to 10% less than it is now
		Lower the price by 15%
		Summarise the article
		Find out who wrote the last comment
		Please tell me when the festival starts
		Edit the page so that its title is "Roadmap"`, writtenSteps)
}

func TestIsQuestion(t *testing.T) {
	wantSorting(t, IsQuestion, `
		What does the lamp cost?
		What's the total
		who is assigned to the crash issue
		Where was Ilse Marrow born?
		When was the lighthouse built?
		When was the lighthouse built
		Why was the order cancelled?
		How tall is the tower
		Is the lamp in stock?
		Is the shop in Oslo?
		Is there an issue titled "Crash"?
		Look up how many moons Mars has
		Check whether the lamp is in stock
		Click Orders and tell me how many are late
		Does Grace have open issues?
		In the billing repo, how many issues are open?
		Open the orders and tell me how many are late
		Open the orders and tell me which one is late
		Could you tell me who closed it?
		Can you tell me the price of the lamp?
		Find out whether the shop ships to Norway
		Summarize the policy
		Please summarise the last comment`, writtenSteps+`
		How do I create a table?
		How can we add a label?
		Please show me how to rename a page
		Can you show me how to rename a page?
		Could you assign the wishlist issue to Grace?
		Fill out the contact form with test data
		Open the cheapest product`)
}

func TestLeavesOpen(t *testing.T) {
	wantSorting(t, LeavesOpen, `
		Fill out the contact form with test data
		Fill in the form using some realistic values
		Complete the form with dummy information
		Write a relevant description
		Write a short description
		Create a project named Backend API with a relevant description
		Fill in Name with test data
		Create a project named Apollo and give it a catchy summary
		Create an issue with a suitable title
		Type a random name into Name
		Enter an invalid email address
		Click New and enter a valid postcode
		Pick a colour of your choice
		Set Price to 10% less
		Raise the price by 5 %`, writtenSteps)
}

func TestAsksForChange(t *testing.T) {
	wantSorting(t, AsksForChange, `
		Create a project named Apollo
		How do I create a table?
		How to delete a page
		Assign the wishlist issue to Grace
		Please rename the page to Plans
		Could you archive the old projects?
		Find the typo and fix it
		Open the cheapest product, then lower its price by 10%
		In the billing repo, add a label called urgent
		Make it bold
		Mark the order as delivered
		Turn off the newsletter
		Reply to the last comment with a friendly note
		Reopen the oldest ticket
		Duplicate the budget page
		Upload a picture for the cheapest poster
		Delete the orders that are not paid
		Add a label to the issues without one`, `
		Who can delete a project?
		How many people did Ada invite to the board?
		Open the cheapest product
		Find the first mention of IBM
		Find the order with the highest total
		Open the latest post by Grace
		Go to the Create account page
		Search for "delete my account"
		Show the most recent change to the page
		How do I filter issues by label?
		Go to order 1042
		Navigate to change history
		Close the cookie banner
		Set the filter to the most recent month
		Order the products by price
		Make sure that the cheapest product is in stock
		Add a title to the form without saving
		Edit the title but do not save it
		Change the name, and don't submit the form`)
}

func TestAPurposeIsNoAssertion(t *testing.T) {
	for _, step := range []string{
		`Edit the page so that its title is "Roadmap"`,
		`Rename the document so that its title is "Roadmap"`,
		`Change the issue so its title is "Roadmap"`,
		`Fix the heading so that it says "Roadmap"`,
		`Update the product such that the price is "12"`,
		`Rework the draft so that the page shows "Roadmap"`,
	} {
		readings, _ := Parse(step)
		Walk(readings, func(c Command) {
			if c.Intent == Expect {
				t.Errorf("%q reads as %v", step, outline(readings))
			}
		})
		if !IsGoal(step) {
			t.Errorf("%q is no goal, and reads as %v", step, outline(readings))
		}
	}
}
