; Puts the game's files in place, and takes them away, without losing any that the player has changed. files.pas does
; the same for Inno Setup.
;
; The new files are unpacked into a work folder. Every step that is then needed is written into two journals: "out"
; clears the way, and "in" fills it. A step is three lines: a source, a target and a note. With no source it makes a
; folder, and with no target it removes one. Undoing a step that was never taken does nothing, so until the work is
; committed any later run can undo all of them.
;
; The game may be played before that run, which is what the note is for. "H" and a hash describe a new file, which is
; taken back only if it still matches. "S" marks an old file that does not displace one written since: a save, a
; setting, or a file that the new version lacks.

!define LIST "${ID}.files"
!define WORK "${ID}.setup"
; While the steps are planned, this key is a table from each line of the old list to its hash.
!define TABLE "Software\${ID}.setup"
!define UNKNOWN "?"

Var List
Var Kind
Var Name
Var Path
Var Recorded
Var Hash
Var HashInfo
Var IsUnchanged
Var Failed
Var Obstacle
Var Number
Var Unpacked
Var OutJournal
Var InJournal
Var NewList
Var IsOwnFolder
Var HasOtherProgram
Var Kept
Var EarliestHigh
Var EarliestLow
Var LatestHigh
Var LatestLow

; Starts a loop over a list, with each line's $Kind, its $Name, its $Path under the folder, and its $Recorded hash.
!macro EachListed list folder
  FileOpen $List "${list}" r
  StrCpy $Kind ""
  ${DoWhile} $List != ""
    StrCpy $Recorded ${UNKNOWN}
    ${IfThen} $Kind == H ${|} StrCpy $Recorded $Name ${|}
    ClearErrors
    FileReadUTF16LE $List $Name
    ${If} ${Errors}
      !insertmacro Close $List
      ${Break}
    ${EndIf}
    StrCpy $Kind $Name 1
    StrCpy $Name $Name -2 1
    StrCpy $Path "${folder}\$Name"
!macroend

!macro Close handle
  ${IfThen} ${handle} != "" ${|} FileClose ${handle} ${|}
  StrCpy ${handle} ""
!macroend

!macro IfIsFile path
  ${If} ${FileExists} "${path}"
  ${AndIfNot} ${FileExists} "${path}\*.*"
!macroend

; Sets $1 to the attributes of a file that are in the mask.
!macro TestAttributes path mask
  Push "${path}"
  System::Call 'kernel32::GetFileAttributesW(w s) i .r1'
  IntOp $1 $1 & ${mask}
!macroend

!macro Run un journal
  StrCpy $R0 ${journal}
  Call ${un}RunJournal
!macroend

!macro Files un
  ; Sets $Hash to the MD5 of the file $0, or to nothing if it cannot be read.
  Function ${un}HashFile
    ${If} $HashInfo == ""
      System::Call '*(i 20, i, i, i, i) p .s'
      Pop $HashInfo
    ${EndIf}
    System::Call 'msi::MsiGetFileHashW(w r0, i 0, p $HashInfo) i .r5'
    System::Call '*$HashInfo(i, i .r6, i .r7, i .r8, i .r9)'
    StrCpy $Hash ""
    ${IfThen} $5 == 0 ${|} StrCpy $Hash "$6,$7,$8,$9" ${|}
  FunctionEnd

  ; An installer that recorded no hashes wrote its list first and the shortcut $1 last, and gave each file the time of
  ; its writing. A shortcut from much later has been written again, and tells nothing. $0 is the list.
  Function ${un}FindInstallTimes
    StrCpy $EarliestHigh ""
    ${If} ${FileExists} $0
      GetFileTime $0 $EarliestHigh $EarliestLow
      GetFileTime $0 $LatestHigh $LatestLow
      ClearErrors
      GetFileTime $1 $2 $3
      ; The high half counts in steps of seven minutes.
      IntOp $4 $2 - $EarliestHigh
      ${IfNot} ${Errors}
      ${AndIf} $4 U<= 1
        StrCpy $LatestHigh $2
        StrCpy $LatestLow $3
      ${EndIf}
    ${EndIf}
  FunctionEnd

  ; Sets $Hash and $IsUnchanged for $Path. A list with no hashes is judged by the times that FindInstallTimes sets.
  Function ${un}TestUnchanged
    StrCpy $0 $Path
    Call ${un}HashFile
    StrCpy $IsUnchanged 0
    ${If} $Hash == $Recorded
      ${IfThen} $Hash != "" ${|} StrCpy $IsUnchanged 1 ${|}
    ${ElseIf} $Recorded == ${UNKNOWN}
    ${AndIf} $EarliestHigh != ""
      GetFileTime $Path $5 $6
      IntCmpU $5 $EarliestHigh 0 changed +2
      IntCmpU $6 $EarliestLow 0 changed 0
      IntCmpU $5 $LatestHigh 0 +2 changed
      IntCmpU $6 $LatestLow 0 0 changed
      StrCpy $IsUnchanged 1
      changed:
    ${EndIf}
  FunctionEnd

  ; RMDir leaves a folder that holds anything, but would remove a link that the player has made to one.
  Function ${un}RemoveFolder
    !insertmacro TestAttributes $0 0x400
    ${IfThen} $1 == 0 ${|} RMDir $0 ${|}
  FunctionEnd

  ; Sets $0 to a free name beside the file $1, for the player's copy of it.
  Function ${un}NameKept
    StrCpy $0 "$1.kept"
    StrCpy $5 1
    ${DoWhile} ${FileExists} "$INSTDIR\$0"
      IntOp $5 $5 + 1
      StrCpy $0 "$1.kept-$5"
    ${Loop}
    StrCpy $Kept "$INSTDIR\$0"
    DetailPrint "The earlier $1 is kept as $0"
  FunctionEnd

  ; Sets aside whatever has taken the name $3, or the name of one of its folders.
  Function ${un}MakeWay
    StrCpy $1 $3
    ${DoUntil} ${FileExists} "$INSTDIR\$1"
      ${GetParent} $1 $1
      ${IfThen} $1 == "" ${|} Return ${|}
    ${Loop}
    ${If} $1 == $3
    ${OrIfNot} ${FileExists} "$INSTDIR\$1\*.*"
      Call ${un}NameKept
      Rename "$INSTDIR\$1" "$INSTDIR\$0"
    ${EndIf}
  FunctionEnd

  ; Moves the file $2 to $3, and never over another. If it cannot, $Failed is the name $R5.
  Function ${un}MoveFile
    ${GetParent} "$INSTDIR\$3" $0
    CreateDirectory $0
    ClearErrors
    Rename "$INSTDIR\$2" "$INSTDIR\$3"
    ${IfThen} ${Errors} ${|} StrCpy $Failed $R5 ${|}
  FunctionEnd

  ; Takes the new file $2 back to $3, unless the player has changed it. $4 is the note.
  Function ${un}TakeBack
    ${If} ${FileExists} "$INSTDIR\$3"
    ${OrIf} ${FileExists} "$INSTDIR\$2\*.*"
      Return
    ${ElseIf} $4 != ""
      StrCpy $0 "$INSTDIR\$2"
      Call ${un}HashFile
      ${IfThen} $Hash == "" ${|} StrCpy $Failed $2 ${|}
      ${IfThen} "H$Hash" != $4 ${|} Return ${|}
    ${EndIf}
    Call ${un}MoveFile
  FunctionEnd

  ; Puts the old file $2 back as $3. $4 is the note.
  Function ${un}PutBack
    !insertmacro IfIsFile "$INSTDIR\$3"
    ${AndIf} $4 == S
      Return
    ${EndIf}
    Call ${un}MakeWay
    Call ${un}MoveFile
  FunctionEnd

  ; Takes the steps of the journal $R0, or undoes them if $R1 is "undo". It does nothing once a file has $Failed.
  Function ${un}RunJournal
    FileOpen $R2 "$INSTDIR\${WORK}\$R0" r
    ${IfThen} $R2$Failed == "" ${|} StrCpy $Failed "${WORK}\$R0" ${|}
    StrCpy $R0 $R0 "" -2
    ${DoWhile} $Failed == ""
      ClearErrors
      FileReadUTF16LE $R2 $R3
      FileReadUTF16LE $R2 $R4
      FileReadUTF16LE $R2 $4
      ${If} ${Errors}
        ${Break}
      ${EndIf}
      StrCpy $2 $R3 -2
      StrCpy $3 $R4 -2
      StrCpy $4 $4 -2
      StrCpy $R5 $2
      ${IfThen} $R0 == in ${|} StrCpy $R5 $3 ${|}
      ${If} $R1 == undo
        StrCpy $2 $R4 -2
        StrCpy $3 $R3 -2
      ${EndIf}
      ${If} $2 == ""
        CreateDirectory "$INSTDIR\$3"
      ${ElseIf} $3 == ""
        StrCpy $0 "$INSTDIR\$2"
        Call ${un}RemoveFolder
      ${ElseIf} $R1 != undo
        Call ${un}MoveFile
      ${ElseIfNot} ${FileExists} "$INSTDIR\$2"
        ${Continue}
      ${ElseIf} $R0 == in
        Call ${un}TakeBack
      ${Else}
        Call ${un}PutBack
      ${EndIf}
    ${Loop}
    !insertmacro Close $R2
  FunctionEnd

  ; From here on, nothing can be undone.
  Function ${un}Commit
    Delete "$INSTDIR\${WORK}\begun"
    RMDir /r "$INSTDIR\${WORK}"
  FunctionEnd

  ; Restores the old version, whether it was this run that began to replace it or one that was cut off. If a file will
  ; not move, the run ends and leaves the work folder for the next.
  Function ${un}Undo
    SetOutPath $TEMP
    ${If} ${FileExists} "$INSTDIR\${WORK}\begun"
      StrCpy $Failed ""
      StrCpy $R1 undo
      !insertmacro Run "${un}" in
      !insertmacro Run "${un}" out
      !insertmacro Run "${un}" uninstaller-in
      !insertmacro Run "${un}" uninstaller-out
      ${If} $Failed != ""
        !insertmacro Stop ${EXIT_IN_USE} "An unfinished install cannot be undone, because $INSTDIR\$Failed is in use \
          or cannot be moved. Close the game and try again."
      ${EndIf}
    ${EndIf}
    Call ${un}Commit
  FunctionEnd

  ; Goes through the list $R0 for the folder $R1. A running program, and each library that it has loaded, cannot be
  ; opened for writing. Nor can a file that the player has made read-only, which is no obstacle.
  Function ${un}RefuseIfInUse
    !insertmacro EachListed $R0 $R1
      ${If} $Kind != H
        !insertmacro IfIsFile $Path
          FileOpen $0 $Path a
          ${If} $0 == ""
            !insertmacro TestAttributes $Path 1
            ${If} $1 == 0
              !insertmacro Stop ${EXIT_IN_USE} "$Path is in use or cannot be changed. Close the game and try again."
            ${EndIf}
          ${EndIf}
          !insertmacro Close $0
        ${EndIf}
      ${EndIf}
    ${Loop}
  FunctionEnd

  ; Removes the install in the folder $R1, apart from what the player has changed or added.
  Function ${un}RemoveUnchanged
    !insertmacro EachListed "$R1\${LIST}" $R1
      ${If} $Kind == F
        Call ${un}TestUnchanged
        ${IfThen} $IsUnchanged == 1 ${|} Delete $Path ${|}
      ${ElseIf} $Kind == D
        StrCpy $0 $Path
        Call ${un}RemoveFolder
      ${EndIf}
    ${Loop}
    Delete "$R1\${LIST}"
    Delete "$R1\uninstall.exe"
    StrCpy $0 $R1
    Call ${un}RemoveFolder
  FunctionEnd
!macroend
!insertmacro Files ""
!insertmacro Files un.

; ---- Planning ----

Function GiveUp
  !insertmacro Close $List
  !insertmacro Close $OutJournal
  !insertmacro Close $InJournal
  !insertmacro Close $NewList
  DeleteRegKey HKCU "${TABLE}"
  Call Undo
FunctionEnd

!macro Fail code message
  Call GiveUp
  Call Withdraw
  !insertmacro Stop ${code} "${message} Nothing was changed."
!macroend

!macro Put handle text
  ClearErrors
  FileWriteUTF16LE ${handle} "${text}$\r$\n"
  ${IfThen} ${Errors} ${|} Call FailToWrite ${|}
!macroend

!macro Step journal source target note
  !insertmacro Put $${journal}Journal "${source}$\r$\n${target}$\r$\n${note}"
!macroend

Function FailToWrite
  !insertmacro Fail ${EXIT_FAILED} "Setup cannot write in $INSTDIR. The disk may be full."
FunctionEnd

Function FailAsTaken
  !insertmacro Fail ${EXIT_TAKEN} "$Path belongs to another program. Choose another folder."
FunctionEnd

; Moves $Unpacked on to the next place in the work folder, which has a folder for each hundred files.
Function NextNumber
  IntOp $Number $Number + 1
  IntOp $0 $Number / 100
  StrCpy $Unpacked "${WORK}\$0\$Number"
FunctionEnd

; The player's copy of $Path makes way, and stays beside it.
Function PlanToKeep
  StrCpy $1 $Name
  Call NameKept
  !insertmacro Step Out $Name $0 ""
FunctionEnd

; With no hash to prove a change, $Path may well be the old version's data. It stays only if it is plainly a save,
; which this tells in $0.
Function TestPlainSave
  Push "${PLAIN_SAVES}"
  Push $Name
  System::Call 'shlwapi::PathMatchSpecW(w s, w s) i .r0'
FunctionEnd

; Plans for the new file $Unpacked, whose hash is $R5, when there is a file at its $Path already.
Function PlanToReplace
  Call TestUnchanged
  ${If} $Recorded == ""
  ${AndIf} $HasOtherProgram == 1
    Call FailAsTaken
  ${ElseIf} $Hash == $R5
  ${AndIf} $Hash != ""
    Return
  ${ElseIf} $IsUnchanged == 1
    !insertmacro Step Out $Name "$Unpacked.old" $Kind
  ${ElseIf} $Recorded == ${UNKNOWN}
    Call TestPlainSave
    ${IfThen} $0 != 0 ${|} Return ${|}
    Call PlanToKeep
  ${ElseIf} $Kind == S
    Return
  ${ElseIf} $Kind == F
  ${AndIf} $Recorded == $R5
    Return
  ${ElseIf} $Kind == X
  ${AndIf} $Recorded == ""
    Call FailAsTaken
  ${Else}
    Call PlanToKeep
  ${EndIf}
  !insertmacro Step In $Unpacked $Name "H$R5"
FunctionEnd

Function PlanFile
  StrCpy $0 "$INSTDIR\$Unpacked"
  ${IfNotThen} ${FileExists} $0 ${|} Call FailToWrite ${|}
  Call HashFile
  StrCpy $R5 $Hash
  !insertmacro Put $NewList "H$R5$\r$\nF$Name"
  ReadRegStr $Recorded HKCU "${TABLE}" "F$Name"
  DeleteRegValue HKCU "${TABLE}" "F$Name"
  ; An install that has lost its list is still this game's.
  ${If} $IsOwnFolder == 1
  ${AndIfNot} ${FileExists} "$INSTDIR\${LIST}"
    StrCpy $Recorded ${UNKNOWN}
  ${EndIf}
  !insertmacro IfIsFile $Path
    Call PlanToReplace
  ${Else}
    !insertmacro Step In $Unpacked $Name "H$R5"
  ${EndIf}
FunctionEnd

Function PlanNewFiles
  StrCpy $Number 0
  !insertmacro EachListed "$PLUGINSDIR\game.files" $INSTDIR
    Call NextNumber
    ${If} $Kind == D
      !insertmacro Put $NewList "D$Name"
      DeleteRegValue HKCU "${TABLE}" "D$Name"
      ${IfNot} ${FileExists} "$Path\*.*"
        !insertmacro Step In "" $Name ""
      ${EndIf}
    ${Else}
      Call PlanFile
    ${EndIf}
  ${Loop}
FunctionEnd

; What is still in the table is in the old version alone.
Function PlanStaleFiles
  !insertmacro EachListed "$INSTDIR\${LIST}" $INSTDIR
    ReadRegStr $0 HKCU "${TABLE}" "$Kind$Name"
    ${If} $0 == ""
    ${OrIfNot} ${FileExists} $Path
      ${Continue}
    ${ElseIf} $Kind == D
      !insertmacro Step Out $Name "" ""
    ${Else}
      Call TestUnchanged
      ${If} $IsUnchanged == 1
        Call NextNumber
        !insertmacro Step Out $Name "$Unpacked.old" S
      ${ElseIf} $Recorded == ${UNKNOWN}
        Call TestPlainSave
        ${IfThen} $0 == 0 ${|} Call PlanToKeep ${|}
      ${EndIf}
    ${EndIf}
  ${Loop}
FunctionEnd

!macro PlanOwnFile name
  StrCpy $Path "$INSTDIR\${name}"
  ${If} ${FileExists} $Path
    ${IfThen} $IsOwnFolder != 1 ${|} Call FailAsTaken ${|}
    !insertmacro Step Out "${name}" "${WORK}\${name}.old" ""
  ${EndIf}
  !insertmacro Step In "${WORK}\${name}" "${name}" ""
!macroend

Function Plan
  DeleteRegKey HKCU "${TABLE}"
  ${If} $IsOwnFolder == 1
    !insertmacro EachListed "$INSTDIR\${LIST}" $INSTDIR
      ${If} $Kind == F
      ${OrIf} $Kind == D
        ${IfThen} $Recorded == "" ${|} StrCpy $Recorded unreadable ${|}
        WriteRegStr HKCU "${TABLE}" "$Kind$Name" $Recorded
      ${EndIf}
    ${Loop}
  ${EndIf}
  FileOpen $OutJournal "$INSTDIR\${WORK}\out" w
  FileOpen $InJournal "$INSTDIR\${WORK}\in" w
  FileOpen $NewList "$INSTDIR\${WORK}\${LIST}" w
  !insertmacro Put $NewList "P$Publisher"
  Call PlanNewFiles
  Call PlanStaleFiles
  !insertmacro PlanOwnFile ${LIST}
  !insertmacro Close $OutJournal
  !insertmacro Close $InJournal
  ; The uninstaller is replaced first and restored last, so that one which can undo the rest is there meanwhile.
  FileOpen $OutJournal "$INSTDIR\${WORK}\uninstaller-out" w
  FileOpen $InJournal "$INSTDIR\${WORK}\uninstaller-in" w
  !insertmacro PlanOwnFile uninstall.exe
  !insertmacro Close $OutJournal
  !insertmacro Close $InJournal
  !insertmacro Close $NewList
  DeleteRegKey HKCU "${TABLE}"
FunctionEnd

Function Swap
  FileOpen $0 "$INSTDIR\${WORK}\begun" w
  ${IfThen} $0 == "" ${|} Call FailToWrite ${|}
  FileClose $0
  StrCpy $R1 do
  !insertmacro Run "" uninstaller-out
  !insertmacro Run "" uninstaller-in
  !insertmacro Run "" out
  !insertmacro Run "" in
  StrCpy $Obstacle $Failed
  ${If} $Obstacle != ""
    !insertmacro Fail ${EXIT_IN_USE} "$INSTDIR\$Obstacle is in use or cannot be replaced."
  ${EndIf}
FunctionEnd
