-- What the first release stored of four batches and of a run with --once. Of each journal only the first event is here.

INSERT INTO runs (id, started_ms, task, status) VALUES
('20261231-044354-xq6wnk', 1798692234506, 'Type {{name}} into Name and click Pay', 'succeeded'),
('20261231-044355-6gjtxx', 1798692235032, 'Type {{name}} into Name and click Pay', 'succeeded'),
('20261231-044355-tgowfw', 1798692235505, 'Type {{name}} into Name, then click Pay', 'succeeded'),
('20261231-044356-hc2ysp', 1798692236130, 'Type {{name}} into Name, then click Pay', 'succeeded'),
('20261231-044356-r6fyjn', 1798692236613, 'Type {{name}} into Name, then click Pay', 'succeeded'),
('20261231-044357-jjcwcv', 1798692237266, 'Type {{name}} into Name, then click Pay', 'succeeded'),
('20261231-044357-w2mpqo', 1798692237657, 'Type {{name}} into Name, then click Pay', 'succeeded'),
('20261231-044358-ledlcd', 1798692238268, 'Type {{name}} into Name, then click Pay', 'succeeded'),
('20261231-044358-664tid', 1798692238789, 'Type "Solo" into Name and click Pay', 'succeeded');

INSERT INTO events (run_id, seq, body, has_screenshot, has_snapshot) VALUES
('20261231-044354-xq6wnk', 1, '{"seq":1,"time":"2026-12-31T04:43:54.507060121Z","kind":"run_started","task":{"query":"Type {{name}} into Name and click Pay","steps":["Type \"Ada\" into Name and click Pay"],"url":"http://LocalHost:3941/pay","app":"localhost:3941","task_type":"type name","vars":{"name":"Ada"}}}', 0, 0),
('20261231-044355-6gjtxx', 1, '{"seq":1,"time":"2026-12-31T04:43:55.032761693Z","kind":"run_started","task":{"query":"Type {{name}} into Name and click Pay","steps":["Type \"Bob\" into Name and click Pay"],"url":"http://LocalHost:3941/pay","app":"localhost:3941","task_type":"type name","vars":{"name":"Bob"}}}', 0, 0),
('20261231-044355-tgowfw', 1, '{"seq":1,"time":"2026-12-31T04:43:55.511611889Z","kind":"run_started","task":{"query":"Type {{name}} into Name, then click Pay","steps":["Type \"Dup\" into Name","click Pay"],"url":"http://localhost:3941/codes","app":"localhost:3941","task_type":"type name","vars":{"name":"Dup"}}}', 0, 0),
('20261231-044356-hc2ysp', 1, '{"seq":1,"time":"2026-12-31T04:43:56.137472055Z","kind":"run_started","task":{"query":"Type {{name}} into Name, then click Pay","steps":["Type \"Dup\" into Name","click Pay"],"url":"http://localhost:3941/codes","app":"localhost:3941","task_type":"type name","vars":{"name":"Dup"}}}', 0, 0),
('20261231-044356-r6fyjn', 1, '{"seq":1,"time":"2026-12-31T04:43:56.613284382Z","kind":"run_started","task":{"query":"Type {{name}} into Name, then click Pay","steps":["Type \"4.006381334E+12\" into Name","click Pay"],"url":"http://localhost:3941/codes","app":"localhost:3941","task_type":"type name","vars":{"name":"4.006381334E+12"}}}', 0, 0),
('20261231-044357-jjcwcv', 1, '{"seq":1,"time":"2026-12-31T04:43:57.268072172Z","kind":"run_started","task":{"query":"Type {{name}} into Name, then click Pay","steps":["Type \"4.006381334E+12\" into Name","click Pay"],"url":"http://localhost:3941/codes","app":"localhost:3941","task_type":"type name","vars":{"name":"4.006381334E+12"}}}', 0, 0),
('20261231-044357-w2mpqo', 1, '{"seq":1,"time":"2026-12-31T04:43:57.65746598Z","kind":"run_started","task":{"query":"Type {{name}} into Name, then click Pay","steps":["Type \"04/03/2031\" into Name","click Pay"],"url":"http://localhost:3941/codes","app":"localhost:3941","task_type":"type name","vars":{"name":"04/03/2031"}}}', 0, 0),
('20261231-044358-ledlcd', 1, '{"seq":1,"time":"2026-12-31T04:43:58.268720999Z","kind":"run_started","task":{"query":"Type {{name}} into Name, then click Pay","steps":["Type \"4-Mar-31\" into Name","click Pay"],"url":"http://localhost:3941/codes","app":"localhost:3941","task_type":"type name","vars":{"name":"4-Mar-31"}}}', 0, 0),
('20261231-044358-664tid', 1, '{"seq":1,"time":"2026-12-31T04:43:58.79135128Z","kind":"run_started","task":{"query":"Type \"Solo\" into Name and click Pay","steps":["Type \"Solo\" into Name and click Pay"],"url":"http://localhost:3941/pay","app":"localhost:3941","task_type":"type name"}}', 0, 0);

INSERT INTO progress (task, run_id, done, total, url, doubt) VALUES
('e33e8a1ce2109c41aeeb18f0d58c55723f63dc89a124c3d255ce358c6616f263', '20261231-044354-xq6wnk', 1, 1, 'http://localhost:3941/pay', ''),
('bff6ba1666b2f4b6e773078dc5722b510d8db27356be2665143006774511f805', '20261231-044355-6gjtxx', 1, 1, 'http://localhost:3941/pay', ''),
('e29383d1734a58d2dc4eae16f18055aca9858ca4d89e66d8d934f25742314580', '20261231-044355-tgowfw', 2, 2, 'http://localhost:3941/pay', ''),
('6f43506ba257b1deb0369756c40854efa8e9307b175ce926a3069754db7fc941', '20261231-044356-hc2ysp', 2, 2, 'http://localhost:3941/pay', ''),
('60415b549d74eab1e34c1229f2d919f4e1b3f3df2073873979c61a2548ee2953', '20261231-044356-r6fyjn', 2, 2, 'http://localhost:3941/pay', ''),
('e361570cd090d92a6422853e6d2d2a5c688731108d7aff009f6c1dcb6e3e611a', '20261231-044357-jjcwcv', 2, 2, 'http://localhost:3941/pay', ''),
('4ed1682ccd2e606cf1abf765166bb855ab855a55cb89abec01ebb0ce07783cd9', '20261231-044357-w2mpqo', 2, 2, 'http://localhost:3941/pay', ''),
('4c44e9070c4c242c1daa41fc67eee5410e359a47be0d276583fdcfe1346c74b3', '20261231-044358-ledlcd', 2, 2, 'http://localhost:3941/pay', ''),
('98b29c6de07e97b6ffc050a0b2f0afcad9a109d99dfbf22c6c54a4892e992f92', '20261231-044358-664tid', 1, 1, 'http://localhost:3941/pay', '');

INSERT INTO notes (key, value) VALUES
('row 0770815a421da0396b87d575339d939a56abbafb2b767bf5e73d45dd5c135af2', 'e33e8a1ce2109c41aeeb18f0d58c55723f63dc89a124c3d255ce358c6616f263'),
('row 7f1dc740023a5a56ae3bd6b7adbf69ef7450b3bd73ecc3602a37cb50351c02d4', 'bff6ba1666b2f4b6e773078dc5722b510d8db27356be2665143006774511f805'),
('row 181740fbe9a6e0f3644d080c410d2c403c455ccfd94691662f96e5addd07a00b', 'e29383d1734a58d2dc4eae16f18055aca9858ca4d89e66d8d934f25742314580'),
('row fb5bac7056de5dd8fa73b68876ae12e78667bffe9da870308d7bdd4eb8d9cb28', '60415b549d74eab1e34c1229f2d919f4e1b3f3df2073873979c61a2548ee2953'),
('row 7d48b219004f064b65e261e8d83009e49c84a268ab612b843c54f14b6f94197a', '4ed1682ccd2e606cf1abf765166bb855ab855a55cb89abec01ebb0ce07783cd9'),
('row d35bdf96e33b095fa368a409b5f2a601f0ba9b77d7b596283b2125a37735508d', '4c44e9070c4c242c1daa41fc67eee5410e359a47be0d276583fdcfe1346c74b3');
