<?php
// Writes or prints Shaarli's data store and settings.
error_reporting(E_ERROR);
set_include_path(getenv('INSTALL') . PATH_SEPARATOR . get_include_path());
require 'autoload.php';
require_once 'application/Utils.php';
require_once 'application/bookmark/LinkUtils.php';

$conf = new Shaarli\Config\ConfigManager(getenv('DATA') . '/config');
$store = new Shaarli\Bookmark\BookmarkIO($conf);
$settings = [
    'general.title' => 'Studio Links', 'general.header_link' => '/', 'general.timezone' => 'Europe/Oslo',
    'general.retrieve_description' => false, 'general.tags_separator' => ' ', 'general.enabled_plugins' => ['qrcode'],
    'privacy.default_private_links' => false, 'privacy.hide_public_links' => false, 'feed.rss_permalinks' => true,
    'security.session_protection_disabled' => false, 'updates.check_updates' => false, 'api.enabled' => false,
    'api.secret' => 'sample', 'formatter' => 'default', 'translation.language' => 'en', 'thumbnails.mode' => 'none',
];

if ($argv[1] === 'state') {
    foreach ($store->read() as $b) {
        $tags = $b->getTags();
        sort($tags);
        echo 'link ', implode(' | ', [
            $b->getTitle(), $b->isNote() ? 'note' : $b->getUrl(), trim(preg_replace('/\s+/', ' ', $b->getDescription())),
            implode(' ', $tags), $b->isPrivate() ? 'private' : 'public', $b->isSticky() ? 'pinned' : 'unpinned',
        ]), "\n";
    }
    foreach (array_keys($settings) as $key) {
        echo "setting $key ", json_encode($conf->get($key), JSON_UNESCAPED_SLASHES), "\n";
    }
    exit;
}

$settings += [
    'credentials.login' => 'ada', 'credentials.salt' => 'salt', 'credentials.hash' => sha1('correct-horse-9adasalt'),
    'general.links_per_page' => 6, 'general.enable_async_metadata' => false,
];
foreach ($settings as $key => $value) {
    $conf->set($key, $value);
}
// The paths would name this folder, which is copied for each start.
$conf->set('resource', ['theme' => 'default']);
$conf->write(true);

$links = new Shaarli\Bookmark\BookmarkArray();
foreach (file(getenv('HERE') . '/links.txt', FILE_IGNORE_NEW_LINES) as $i => $line) {
    [$date, $title, $url, $description, $tags, $private] = explode('|', $line);
    $links[] = (new Shaarli\Bookmark\Bookmark())->fromArray([
        'id' => $i + 1, 'shorturl' => sprintf('link%02d', $i + 1), 'title' => $title, 'url' => "https://$url",
        'description' => $description, 'tags' => $tags, 'private' => $private !== '', 'created' => new DateTime("$date 10:30 Europe/Oslo"),
    ]);
}
$store->write($links);
