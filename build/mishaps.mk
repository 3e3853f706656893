# Kills and full disks, against the built programs.

.PHONY: check-kills check-full-disk

check-kills: programs ## Kill the host or a plugin at 200 seeded random moments, and compare with undisturbed workspaces
	$(PLAIN) go test -count=1 -timeout=60m -tags long -v -run TwoHundredKills ./app/e2e/mishaps

check-full-disk: programs ## Run each kind of command on a small disk, at many levels of fullness
	$(PLAIN) go test -count=1 -timeout=60m -tags long -v -run EveryLevelOfAFullDisk ./app/e2e/mishaps
