DELETE FROM component;
DELETE FROM milestone;
DELETE FROM version;
INSERT INTO permission VALUES ('ada', 'TRAC_ADMIN');
INSERT INTO component (name, owner) VALUES
('API', 'grace'), ('Billing', 'linus'), ('Billing Reports', 'linus'), ('Docs', ''), ('Legacy Import', 'ken'), ('Web UI', 'ada');
INSERT INTO milestone (name, due, completed, description) VALUES
('Beta', 0, 0, 'Invite the first ten marinas.'), ('Beta 2', 0, 0, 'Payments and refunds.'), ('Launch', 0, 0, '');
INSERT INTO ticket (summary, type, component, priority, owner, reporter, milestone, status, description) VALUES
('Login page times out', 'defect', 'Web UI', 'critical', 'ada', 'grace', 'Beta', 'accepted', 'Happens after ten idle minutes.'),
('Export invoices as CSV', 'enhancement', 'Billing', 'major', 'linus', 'ken', 'Beta 2', 'assigned', ''),
('Export invoices as PDF', 'enhancement', 'Billing', 'minor', '', 'ken', 'Launch', 'new', ''),
('Wrong VAT on refunds', 'defect', 'Billing', 'blocker', 'linus', 'margaret', 'Beta 2', 'assigned', 'Refunds use 19% where the invoice used 7%. Finance wants to escalate this.'),
('Document the rate limits', 'task', 'Docs', 'minor', '', 'ada', '', 'new', ''),
('Add dark mode', 'enhancement', 'Web UI', 'trivial', '', 'margaret', '', 'new', ''),
('Webhook retries twice', 'defect', 'API', 'major', 'grace', 'linus', 'Beta', 'assigned', ''),
('Calendar skips leap day', 'defect', 'Web UI', 'major', 'ada', 'ken', 'Beta', 'closed', ''),
('Upgrade the database driver', 'task', 'API', 'major', 'grace', 'ada', 'Launch', 'assigned', ''),
('Monthly totals are rounded down', 'defect', 'Billing Reports', 'critical', 'linus', 'grace', 'Beta 2', 'accepted', ''),
('Typo in welcome email', 'defect', 'Docs', 'trivial', 'ken', 'margaret', 'Beta', 'closed', ''),
('Search berths by length', 'enhancement', 'Web UI', 'minor', '', 'grace', 'Launch', 'new', '');
UPDATE ticket SET time = (1740823200 + id * 86400) * 1000000, changetime = (1740823200 + id * 86400) * 1000000,
keywords = '', cc = '', resolution = iif(status = 'closed', 'fixed', NULL);
UPDATE wiki SET time = 1735725600000000;
