package peer

import "os"

func checkOwner(e ends) error { return checkWithLsof("/usr/sbin/lsof", e, os.Geteuid()) }
