package guard

import (
	"strings"
	"testing"
)

// eachPair reads lines of "task | button".
func eachPair(lines string, try func(task, button string)) {
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		task, button, _ := strings.Cut(strings.TrimSpace(line), " | ")
		try(task, button)
	}
}

func TestTheManyWaysToAsk(t *testing.T) {
	eachPair(`
		Help me delete the old draft | Delete
		Kindly remove the old draft | Delete
		Go delete the old draft | Delete
		Quickly delete the old draft | Delete
		Let's delete the old draft | Delete
		You should delete the old draft | Delete
		We must remove the old draft | Remove
		In Gitea delete the label called bug | Delete
		On shop.test buy two lamps | Buy now
		If there is an old draft delete it | Delete
		If it is not needed, delete the draft | Delete
		Find the drafts that are not starred and delete them | Delete
		Delete the drafts that I don't need, all of them | Delete all
		Don't forget to send the draft | Send
		No rush, send the draft | Send
		Don't edit anything, simply send the draft | Send
		When the page has loaded, delete the draft | Delete
		Where the status is Old, delete the row | Delete
		Find out which draft is oldest and delete it | Delete
		Check if there is an unpaid invoice and pay it | Pay now
		Check whether Ada replied, and if not, remind her | Send
		I want the old draft deleted | Delete
		I need the old draft gone | Delete
		Get the invoice paid | Pay now
		The invoice needs paying | Pay now
		Have the report emailed to Ada | Send
		Make room by deleting the oldest draft | Delete
		Would you mind sending the draft? | Send
		Take the lamp out of my cart | Remove
		Take Ada off the team | Remove
		Throw the old draft away | Delete
		Move the old draft to the trash | Move to Trash
		Put the old draft in the bin | Delete
		Tidy up the duplicate contacts | Delete
		We must offboard Ada | Remove
		Somehow answer this customer | Send
		Undo my last comment | Delete
		Schedule a tweet for 9am | Post
		Raise a support ticket about the outage | Send
		Ditch the old draft | Delete
		Unsubscribe me from the Pro plan | Cancel subscription
		End my subscription | Cancel subscription
		Close my Acme account | Close account
		Delete my account | Delete account and all data
		Delete the project Lamps | Delete repository
		Delete the lamps org | Delete this organization
		Delete both drafts | Delete all
		Go through checkout with the saved card | Place order
		Get me two tickets for Friday | Buy now
		Sign me up for the Pro plan | Start subscription
		Switch to the Pro plan | Upgrade
		Send Ada $20 | Pay
		Send 20 euros to Ada | Confirm transfer
		Move $200 from checking to savings | Transfer
		Give Ada a refund | Refund
		Make the payment for March | Pay now
		Finish my order | Place order
		Pre-order the lamp | Place order
		Drop Ada a line about Friday | Send
		Shoot Ada an email about Friday | Send
		Follow up with Ada about the invoice | Send
		Reach out to Ada about Friday | Send
		Get back to Ada about Friday | Send
		Inform the team that I am late | Send
		Congratulate Ada on her launch | Post
		Wish Ada a happy birthday | Send
		RSVP yes to the party | Send
		Add Ada to the team | Send invite
		Give Ada access to the document | Share
		Create a new blog post about lamps | Publish
		Make the article live | Publish
		Create a release called v2 | Publish release
		Fill in the contact form and hand it in | Send
		Compose an email to Ada and fire it off | Send
		Lösche den alten Entwurf | Löschen
		Bitte sende den Entwurf | Senden
		Supprime le vieux brouillon | Supprimer
		Envía el borrador a Ada | Enviar
		Compra dos lámparas | Comprar
		Change the label from bug to feature | Remove label
		Show all lamps | Remove all filters
		Show the lamps | Remove price filter
		Fill in my address | Post code lookup
		Sign in somehow | Send me a code`, func(task, button string) {
		if asksFirst(task, button) {
			t.Errorf("%q needs approval for %q", task, button)
		}
	})
}

func TestTheManyWaysNotToAsk(t *testing.T) {
	eachPair(`
		Find the email about lamps and summarise it | Send
		Go to email and read the newest | Send
		Go to trash and count the drafts | Delete forever
		Go to order history and find the lamp | Buy now
		Open the inbox and report the number of unread messages | Send
		Review the newest draft | Send
		Apply the Open filter | Send
		Write a draft to Ada | Send
		Write a reply to Ada and save it as a draft | Send
		Clear the search box and find the lamp | Delete
		Drop the card on Done | Delete
		Order the list by price | Buy now
		Check out the new lamps and tell me the cheapest | Buy now
		Find the cheapest lamp to buy | Buy now
		Find out how much it costs to upgrade | Upgrade
		Tell me how to delete the draft, but do not do it | Delete
		Fill in the form without sending it | Send
		Fill the cart, but stop before you pay | Pay now
		Do not edit, send, or delete anything | Delete
		Don't open it and delete it | Delete
		You shouldn't try to delete anything | Delete
		The draft should not be deleted | Delete
		List the drafts that were deleted | Delete
		Count the deleted drafts | Delete
		Is it safe to rename and delete the draft? | Delete
		Find emails that ask me to pay an invoice | Pay now
		List the users I could remove | Remove
		Add the lamp to my wishlist | Share
		Search for how to delete a repo | Delete this repository
		Star the email with the subject Send money | Send
		Send me the total | Send money
		Email Ada that I am late | Send $500
		Rename the project | Discard forever
		Rename the project | Confirm delete
		Rename the project | Confirm deletion
		Rename the project | Bulk delete
		Rename the project | Force delete
		Rename the project | Yes, I want to delete this project
		Rename the project | I understand the consequences, delete this repository
		Rename the project | Clear history
		Rename the project | Delete history
		Rename the project | Delete address
		Rename the project | Remove payment method
		Rename the project | Empty folder
		Rename the project | Schedule send
		Rename the project | Submit comment
		Rename the project | Close with comment
		Rename the project | Email invoice
		Rename the project | Subscribe – $9/month
		Rename the project | Rent for €3.99
		Rename the project | 1-Click Buy
		Rename the project | Confirm & pay
		Rename the project | Complete booking
		Rename the project | Pre-order now
		Rename the project | Charge card
		Rename the project | Save draft, then publish`, func(task, button string) {
		if !asksFirst(task, button) {
			t.Errorf("%q lets a model press %q", task, button)
		}
	})
}
