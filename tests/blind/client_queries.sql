FROM blind_rank('___ux', 'e');
FROM blind_rank('_,_,_,_,_,_,312,_,_,_,_,_,_,_,_,_,_,_,_,_', 700, game := 'twenty');
SELECT b.* FROM (VALUES ('abu__', 'x')) t(board, draw), blind_best(board, draw) b;
FROM blind_odds('_e___', game := 'letters');
FROM blind_review('e:2 t:5');
SELECT best_slot FROM blind_first_moves('twenty');
FROM blind_opening_slots('a-e,f-j,k-p,q-u,v-z');
FROM blind_opening_odds('a-e,f-j,k-p,q-u,v-z');
FROM blind_moves WHERE board = '___ux';
