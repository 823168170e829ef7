"""Each public function in these modules is a command of that name."""
