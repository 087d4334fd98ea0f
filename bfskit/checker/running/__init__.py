"""Call a learner's function safely, on one case or on all of them."""
