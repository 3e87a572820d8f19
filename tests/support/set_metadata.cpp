// usage: set-metadata INDEX KEY VALUE
// Lets end-to-end tests make an index look like another version's.
#include <xapian.h>

int main(int argc, char** argv) {
    if (argc != 4) return 2;
    Xapian::WritableDatabase db(argv[1], Xapian::DB_OPEN);
    db.set_metadata(argv[2], argv[3]);
    db.commit();
}
