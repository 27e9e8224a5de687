<?php
// Adminer is held to SQLite, so that no sign-in can reach a database server.
$_GET = ['sqlite' => ''] + $_GET;

function adminer_object() {
    class Library extends Adminer {
        function credentials() {
            return ['', '', ''];
        }
        function login($name, $password) {
            return $name === 'ada' && $password === 'correct-horse-9';
        }
        function databases($flush = true) {
            return ['library.db'];
        }
        function loginFormField($name, $heading, $value) {
            return $heading . ($name === 'driver' ? html_select('auth[driver]', ['sqlite' => 'SQLite 3']) : $value);
        }
        function head() {
            echo script('verifyVersion = function () {};');
            return parent::head();
        }
    }
    return new Library;
}

require getenv('INSTALL') . '/usr/share/adminer/adminer.php';
