// Formats that raykiln knows but does not read, so that it can say what a file is and what to do with it.
#pragma once

#include "formats/file_head.h"

namespace raykiln {

// Whether its first bytes or its extension leave no doubt that it is of such a format.
bool is_unread_format(const FileHead& head);

// For a file that no reader takes. Throws an input error that names its format, if anything points to one.
void refuse_unread_format(const FileHead& head);

}  // namespace raykiln
