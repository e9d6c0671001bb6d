FROM cipher_answers ORDER BY rank;
