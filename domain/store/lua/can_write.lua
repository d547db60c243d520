-- Changes nothing. Redis refuses it all the same wherever it would refuse a move.
return 1
