// What the boot image holds: on each line a class, then its methods that get code. Made by scripts/boot_list.py.
R"list(
java/io/Bits getInt getLong getShort putInt putLong putShort
java/io/BufferedInputStream <clinit> <init> close fill getBufIfOpen getInIfOpen read read1
java/io/BufferedOutputStream <init> flush flushBuffer write
java/io/BufferedReader <clinit> <init> close ensureOpen fill read read1 readLine
java/io/BufferedWriter <clinit> <init> ensureOpen flush flushBuffer min newLine write
java/io/ByteArrayInputStream <clinit> <init> available close read
java/io/ByteArrayOutputStream <init> ensureCapacity reset size toByteArray toString write
java/io/ClassCache <init> get processQueue
java/io/ClassCache$1 <init> computeValue
java/io/ClassCache$CacheRef <init> clearStrong getStrong
java/io/DataInputStream <init> readByte readFully readInt readLong readShort readUTF readUnsignedByte readUnsignedShort
java/io/DataOutputStream <init> flush incCount write
java/io/DefaultFileSystem getFileSystem
java/io/File <clinit> <init> canRead compareTo equals exists getAbsoluteFile getAbsolutePath getCanonicalFile getCanonicalPath getName getPath getPrefixLength hashCode isDirectory isFile isInvalid length normalizedList slashify toPath toString toURI
java/io/File$PathStatus $values <clinit> <init>
java/io/FileCleanable <clinit> <init> register
java/io/FileDescriptor <clinit> <init> attach close closeAll registerCleanup set unregisterCleanup valid
java/io/FileDescriptor$1 <init> close get getAppend getHandle set setAppend
java/io/FileInputStream <clinit> <init> available close open read
java/io/FileInputStream$1 <init> close
java/io/FileNotFoundException <init>
java/io/FileOutputStream <clinit> <init> close open write
java/io/FileOutputStream$1 <init> close
java/io/FilePermission <clinit> <init> getMask init
java/io/FilePermission$1 <init>
java/io/FileSystem <clinit> <init> getBooleanProperty
java/io/FilterInputStream <init> available close read
java/io/FilterOutputStream <init> close write
java/io/IOException <init>
java/io/InputStream <init> read readAllBytes readNBytes
java/io/InputStreamReader <init> close read ready
java/io/ObjectInputFilter$Config <clinit> getSerialFilter getSerialFilterFactory getSerialFilterFactorySingleton lambda$static$0 lambda$static$1 traceFilter
java/io/ObjectInputFilter$Config$BuiltinFilterFactory <init> apply
java/io/ObjectInputStream <clinit> <init> checkResolve filterCheck freeze isCustomSubclass latestUserDefinedLoader readByte readClassDesc readClassDescriptor readLong readNonProxyDesc readNull readObject readObject0 readOrdinaryObject readRecord readShort readStreamHeader readString readTypeString readUTF resolveClass skipCustomData verifySubclass
java/io/ObjectInputStream$BlockDataInputStream <init> currentBlockRemaining getBlockDataMode getBytesRead peek peekByte read readBlockHeader readByte readFully readLong readShort readUTF readUTFBody readUTFSpan readUnsignedShort refill setBlockDataMode skipBlockData
java/io/ObjectInputStream$FieldValues <init>
java/io/ObjectInputStream$GetField <init>
java/io/ObjectInputStream$HandleTable <init> assign finish lookupException markDependency setObject
java/io/ObjectInputStream$PeekInputStream <init> getBytesRead peek read readFully
java/io/ObjectInputStream$ValidationList <init> doCallbacks
java/io/ObjectOutputStream <clinit> <init> annotateClass clear close defaultWriteFields flush isCustomSubclass verifySubclass writeByte writeClassDesc writeClassDescriptor writeLong writeNonProxyDesc writeNull writeObject writeObject0 writeOrdinaryObject writeRecordData writeShort writeStreamHeader writeString writeTypeString writeUTF
java/io/ObjectOutputStream$BlockDataOutputStream <init> close drain flush getUTFLength setBlockDataMode write writeByte writeBytes writeLong writeShort writeUTF
java/io/ObjectOutputStream$HandleTable <init> assign clear hash insert lookup size
java/io/ObjectOutputStream$ReplaceTable <init> clear lookup
java/io/ObjectStreamClass <clinit> <init> canonicalRecordCtr checkDefaultSerialize checkDeserialize checkSerialize classNamesEqual computeFieldOffsets forClass getClassDataLayout getClassDataLayout0 getDeclaredSUID getDeclaredSerialFields getDefaultSerialFields getFields getInheritableMethod getLocalDesc getName getNumObjFields getObjFieldValues getPrimDataSize getPrimFieldValues getPrivateMethod getProtectionDomains getRecordConstructor getReflector getResolveException getSerialFields getSerialVersionUID getSerializableConstructor getSuperDesc getVariantFor hasReadResolveMethod hasWriteReplaceMethod initNonProxy isInstantiable isProxy isRecord lambda$canonicalRecordCtr$1 lambda$canonicalRecordCtr$2 lookup matchFields readNonProxy requireInitialized writeNonProxy
java/io/ObjectStreamClass$2 <init> run
java/io/ObjectStreamClass$Caches <clinit>
java/io/ObjectStreamClass$Caches$1 <init> computeValue
java/io/ObjectStreamClass$Caches$2 <init> computeValue
java/io/ObjectStreamClass$ClassDataSlot <init>
java/io/ObjectStreamClass$DeserializationConstructorsCache <clinit> <init> get putIfAbsentAndGet
java/io/ObjectStreamClass$DeserializationConstructorsCache$Key <init> hashCode
java/io/ObjectStreamClass$DeserializationConstructorsCache$Key$Impl <init> fieldName fieldType length
java/io/ObjectStreamClass$DeserializationConstructorsCache$Key$Lookup <init> fieldName fieldType length
java/io/ObjectStreamClass$FieldReflector <clinit> <init> getFields getObjFieldValues getPrimFieldValues
java/io/ObjectStreamClass$FieldReflectorKey <init> equals hashCode
java/io/ObjectStreamClass$RecordSupport <clinit> deserializationCtr numberPrimValues streamFieldExtractor
java/io/ObjectStreamField <init> appendClassSignature compareTo getClassSignature getField getName getOffset getPrimitiveSignature getSignature getType getTypeCode getTypeString isPrimitive isUnshared setOffset
java/io/OutputStream <init> flush write
java/io/OutputStreamWriter <init> flush flushBuffer write
java/io/PrintStream <init> ensureOpen flush print println requireNonNull write writeln
java/io/PrintWriter <init> ensureOpen flush
java/io/RandomAccessFile <clinit> <init> open read readFully seek
java/io/RandomAccessFile$2 <init>
java/io/Reader <init> read
java/io/StringWriter <init> toString write
java/io/UnixFileSystem <clinit> <init> canonicalize compare fromURIPath getPathSeparator getSeparator hasBooleanAttributes hashCode isAbsolute isInvalid normalize prefixLength resolve
java/io/Writer <init> write
java/lang/AbstractStringBuilder <clinit> <init> append appendChars charAt checkRange checkRangeSIOOBE ensureCapacityInternal getBytes getChars getCoder inflate isLatin1 length newCapacity putStringAt setLength
java/lang/ApplicationShutdownHooks <clinit> add runHooks
java/lang/ApplicationShutdownHooks$1 <init> run
java/lang/Boolean <clinit> <init> booleanValue equals getBoolean parseBoolean toString valueOf
java/lang/Byte <clinit> <init> byteValue toUnsignedInt valueOf
java/lang/Byte$ByteCache <clinit>
java/lang/Character <clinit> <init> charCount charValue codePointAt digit getType isDigit isHighSurrogate isJavaIdentifierPart isJavaIdentifierStart isLetter isLetterOrDigit isSurrogate isUpperCase isWhitespace toLowerCase toUpperCase valueOf
java/lang/Character$CharacterCache <clinit>
java/lang/CharacterData <init> of
java/lang/CharacterData00 <clinit> <init> getProperties getType
java/lang/CharacterDataLatin1 <clinit> <init> digit getProperties getPropertiesEx getType isDigit isJavaIdentifierPart isJavaIdentifierStart isUpperCase isWhitespace toLowerCase toUpperCase toUpperCaseEx
java/lang/Class <clinit> addAll annotationData arrayContentsEq asSubclass casAnnotationType cast componentType copyConstructors copyFields copyMethods createAnnotationData descriptorString desiredAssertionStatus enumConstantDirectory forName getAnnotation getAnnotationType getCanonicalName getCanonicalName0 getClassData getClassLoader getClassLoader0 getComponentType getConstructor getConstructor0 getConstructors getDeclaredAnnotations getDeclaredClasses getDeclaredConstructor getDeclaredConstructors getDeclaredField getDeclaredFields getDeclaredMethod getDeclaredMethods getDeclaredPublicMethods getDeclaringClass getEnclosingClass getEnclosingMethod getEnclosingMethodInfo getEnumConstantsShared getFactory getField getField0 getFields getGenericInfo getGenericInterfaces getGenericSuperclass getInterfaces getMethod getMethod0 getMethods getMethodsRecursive getModule getName getPackageName getPermittedSubclasses getProtectionDomain getRecordComponents getReflectionFactory getResourceAsStream getSimpleBinaryName getSimpleName getSimpleName0 getTypeName getTypeParameters hasEnclosingMethodInfo isAnnotation isAnonymousClass isEnum isLocalClass isLocalOrAnonymousClass isRecord isSealed isTopLevelClass lambda$methodToString$0 methodToString newInstance newReflectionData privateGetDeclaredConstructors privateGetDeclaredFields privateGetDeclaredMethods privateGetPublicFields privateGetPublicMethods protectionDomain reflectionData resolveName searchFields searchMethods toClass toGenericString toString typeVarBounds
java/lang/Class$1 <init> run
java/lang/Class$3 <init> run
java/lang/Class$AnnotationData <init>
java/lang/Class$Atomic <clinit> casAnnotationData casAnnotationType casReflectionData
java/lang/Class$EnclosingMethodInfo <clinit> <init> getDescriptor getEnclosingClass getName isConstructor isMethod isPartial validate
java/lang/Class$Holder <clinit>
java/lang/Class$ReflectionData <clinit> <init>
java/lang/ClassLoader <clinit> <init> checkCerts checkCreateClassLoader checkName compareCerts createOrGetClassLoaderValueMap defineClass defineClassSourceLocation definePackage findBootstrapClassOrNull findLoadedClass findNative getBuiltinAppClassLoader getBuiltinPlatformClassLoader getClassLoader getClassLoadingLock getName getNamedPackage getParent getPlatformClassLoader getResource getResourceAsStream getResources getSystemClassLoader getUnnamedModule initSystemClassLoader loadClass loadLibrary nameAndId postDefineClass preDefineClass registerAsParallelCapable trySetObjectField
java/lang/ClassLoader$ParallelLoaders <clinit> isRegistered register
java/lang/ClassNotFoundException <clinit> <init>
java/lang/ClassValue <clinit> <init> castEntry get getCacheCarefully getFromBackup getFromHashMap getMap initializeMap makeEntry match version
java/lang/ClassValue$ClassValueMap <clinit> <init> addToCache checkCacheLoad finishEntry getCache loadFromCache overwrittenEntry placeInCache probeBackupLocations probeHomeLocation sizeCache startEntry
java/lang/ClassValue$Entry <clinit> <init> assertNotPromise isPromise value version
java/lang/ClassValue$Identity <init>
java/lang/ClassValue$Version <init> promise
java/lang/CompoundEnumeration <init> hasMoreElements next nextElement
java/lang/Double <clinit> <init> compare doubleToLongBits doubleValue isInfinite isNaN parseDouble toString valueOf
java/lang/Enum <init> compareTo equals getDeclaringClass hashCode name ordinal toString valueOf
java/lang/Error <init>
java/lang/Exception <init>
java/lang/Float <clinit> <init> floatValue isNaN toString valueOf
java/lang/IllegalAccessException <init>
java/lang/IllegalArgumentException <init>
java/lang/IllegalStateException <init>
java/lang/IncompatibleClassChangeError <init>
java/lang/Integer <clinit> <init> compare compareTo equals formatUnsignedInt getChars getInteger hashCode highestOneBit intValue longValue numberOfLeadingZeros numberOfTrailingZeros parseInt reverseBytes stringSize toHexString toString toUnsignedString0 valueOf
java/lang/Integer$IntegerCache <clinit>
java/lang/InterruptedException <init>
java/lang/Iterable forEach
java/lang/LinkageError <init>
java/lang/Long <clinit> <init> bitCount compare equals formatUnsignedLong0 getChars hashCode longValue numberOfLeadingZeros numberOfTrailingZeros signum stringSize sum toHexString toString toUnsignedString toUnsignedString0 valueOf
java/lang/Long$LongCache <clinit>
java/lang/Math <clinit> abs addExact floor floorDiv floorMod getExponent max min multiplyExact powerOfTwoD toIntExact
java/lang/Module <clinit> <init> allows canRead canUse defineModules findModule getCallerModule getClassLoader getDescriptor getLayer getName getResourceAsStream implAddEnableNativeAccess implAddExports implAddExportsOrOpens implAddOpens implAddReads implIsExportedOrOpen initExports initExportsAndOpens isExported isNamed isReflectivelyExportedOrOpen isStaticallyExportedOrOpen lambda$implAddExportsOrOpens$0
java/lang/Module$ArchivedData <clinit> <init> archive get
java/lang/Module$ReflectionData <clinit>
java/lang/ModuleLayer <clinit> <init> bindToLoader boot checkConfiguration checkGetClassLoaderPermission configuration defineModules empty getServicesCatalog layers parents
java/lang/ModuleLayer$Controller <init> layer
java/lang/NamedPackage <init>
java/lang/NoSuchFieldException <init>
java/lang/NoSuchMethodError <init>
java/lang/NoSuchMethodException <init>
java/lang/Number <init>
java/lang/NumberFormatException <init> forInputString
java/lang/Object <init> equals wait
java/lang/Package <init>
java/lang/Package$VersionInfo <clinit> <init> getInstance
java/lang/ProcessEnvironment <clinit> arrayHash
java/lang/ProcessEnvironment$ExternalData <init> getBytes hashCode
java/lang/ProcessEnvironment$StringEnvironment <init>
java/lang/ProcessEnvironment$Value <init> valueOf
java/lang/ProcessEnvironment$Variable <init> valueOf
java/lang/PublicMethods <init> merge toArray
java/lang/PublicMethods$Key <clinit> <init> hashCode matches
java/lang/PublicMethods$MethodList <init> filter getMostSpecific length merge
java/lang/Record <init>
java/lang/ReflectiveOperationException <init>
java/lang/Runtime <clinit> <init> addShutdownHook exit getRuntime loadLibrary0 version
java/lang/Runtime$Version <init> feature isSimpleNumber parse
java/lang/RuntimeException <init>
java/lang/RuntimePermission <init>
java/lang/Short <clinit> <init> reverseBytes shortValue valueOf
java/lang/Short$ShortCache <clinit>
java/lang/Shutdown <clinit> add exit halt runHooks shutdown
java/lang/Shutdown$Lock <init>
java/lang/StackTraceElement <init> computeFormat dropClassLoaderName isHashedInJavaBase isNativeMethod of toString
java/lang/StrictMath <clinit> floor floorOrCeil
java/lang/String <clinit> <init> charAt chars checkBoundsBeginEnd checkBoundsOffCount checkIndex codePointAt coder compareTo concat contains decodeASCII encode encodeUTF8 endsWith equals equalsIgnoreCase format getBytes getBytesNoRepl getBytesNoRepl1 getChars hashCode indexOf isASCII isEmpty isLatin1 join lastIndexOf length matches newStringUTF8NoRepl rangeCheck regionMatches repeat replace replaceAll split startsWith subSequence substring toCharArray toLowerCase toString toUpperCase trim value valueOf
java/lang/String$CaseInsensitiveComparator <init>
java/lang/StringBuffer <clinit> <init> append setLength toString
java/lang/StringBuilder <init> append charAt getChars length setLength toString
java/lang/StringCoding hasNegatives implEncodeAsciiArray
java/lang/StringConcatHelper <clinit> checkOverflow initialCoder mix newArray newString prepend simpleConcat stringOf
java/lang/StringLatin1 <clinit> canEncode charAt compareTo equals getChar getChars hashCode indexOf indexOfChar inflate lastIndexOf newString regionMatchesCI replace toBytes toChars toLowerCase toUpperCase trim
java/lang/StringLatin1$CharsSpliterator <init> characteristics estimateSize tryAdvance
java/lang/StringUTF16 <clinit> charAt checkBoundsOffCount checkIndex compress getChar getChars inflate length newBytesFor putChar putCharSB toBytes toChars
java/lang/StringUTF16$CharsSpliterator <init> characteristics estimateSize tryAdvance
java/lang/System <clinit> allowSecurityManager checkKey createProperties exit getLogger getProperties getProperty getSecurityManager initPhase1 initPhase2 initPhase3 lineSeparator loadLibrary newPrintStream setJavaLangAccess
java/lang/System$2 <init> addEnableNativeAccess addExports addOpens addReads blockedOn casAnnotationType classData createOrGetClassLoaderValueMap decodeASCII defineClass defineModule defineUnnamedModule encodeASCII findBootstrapClassOrNull getAnnotationType getBytesNoRepl getConstantPool getDeclaredPublicMethods getEnumConstantsShared getRawClassAnnotations getServicesCatalog join layers newStringUTF8NoRepl protectionDomain stringConcatInitialCoder
java/lang/System$Logger log
java/lang/System$Logger$Level $values <clinit> <init> valueOf values
java/lang/System$LoggerFinder <clinit>
java/lang/Terminator <clinit> setup
java/lang/Terminator$1 <init>
java/lang/Thread <clinit> <init> blockedOn checkAccess exit getContextClassLoader getId getName getPriority getState getThreadGroup interrupt interrupted isAlive isDaemon isInterrupted join nextThreadID nextThreadNum run setContextClassLoader setDaemon setPriority start
java/lang/Thread$State $values <clinit> <init> values
java/lang/ThreadGroup <init> add addUnstarted checkAccess checkParentAccess getMaxPriority getParent remove threadTerminated
java/lang/ThreadLocal <clinit> <init> createMap get getMap initialValue isPresent nextHashCode remove set setInitialValue
java/lang/ThreadLocal$ThreadLocalMap <init> cleanSomeSlots expungeStaleEntry getEntry getEntryAfterMiss nextIndex remove set setThreshold
java/lang/ThreadLocal$ThreadLocalMap$Entry <init>
java/lang/Throwable <clinit> <init> fillInStackTrace getCause getLocalizedMessage getMessage initCause toString
java/lang/VersionProps <clinit> build init optional optionalOf parseVersionNumber parseVersionNumbers pre versionNumbers
java/lang/Void <clinit>
java/lang/WeakPairMap <init> computeIfAbsent containsKeyPair expungeStaleAssociations get lambda$computeIfAbsent$0 putIfAbsent
java/lang/WeakPairMap$Pair equals hashCode lookup weak
java/lang/WeakPairMap$Pair$Lookup <init> equals hashCode
java/lang/WeakPairMap$Pair$Weak <init> equals first hashCode second
java/lang/WeakPairMap$Pair$Weak$1 <init>
java/lang/WeakPairMap$WeakRefPeer <init>
java/lang/annotation/RetentionPolicy $values <clinit> <init> values
java/lang/constant/ClassDesc arrayType isClassOrInterface isPrimitive nested of ofDescriptor
java/lang/constant/ConstantDescs <clinit> ofConstantBootstrap
java/lang/constant/ConstantUtils <clinit> arrayDepth binaryToInternal dropLastChar skipOverFieldSignature validateBinaryClassName validateClassOrInterface validateMemberName verifyUnqualifiedClassName
java/lang/constant/DirectMethodHandleDesc$1 <clinit>
java/lang/constant/DirectMethodHandleDesc$Kind $values <clinit> <init> isVirtualMethod tableIndex values
java/lang/constant/DirectMethodHandleDescImpl <init>
java/lang/constant/DirectMethodHandleDescImpl$1 <clinit>
java/lang/constant/DynamicConstantDesc <init> ofNamed
java/lang/constant/DynamicConstantDesc$AnonymousDynamicConstantDesc <init>
java/lang/constant/MethodHandleDesc ofMethod
java/lang/constant/MethodHandleDesc$1 <clinit>
java/lang/constant/MethodTypeDesc of
java/lang/constant/MethodTypeDescImpl <init> insertParameterTypes
java/lang/constant/PrimitiveClassDescImpl <init>
java/lang/constant/ReferenceClassDescImpl <init> descriptorString
java/lang/invoke/BoundMethodHandle <clinit> <init> bindArgumentI bindArgumentL editor fieldCount makeReinvoker rebind speciesDataFor speciesData_L speciesData_LLLLL tooComplex
java/lang/invoke/BoundMethodHandle$Specializer <clinit> <init> makeFactory newSpeciesData topSpeciesKey
java/lang/invoke/BoundMethodHandle$Specializer$Factory <init> chooseFieldName
java/lang/invoke/BoundMethodHandle$SpeciesData <clinit> <init> deriveClassName deriveFieldTypes deriveTransformHelper deriveTransformHelperArguments deriveTypeString extendWith
java/lang/invoke/BoundMethodHandle$Species_I <init> copyWith make speciesData
java/lang/invoke/BoundMethodHandle$Species_L <init> copyWith copyWithExtendI copyWithExtendL make speciesData
java/lang/invoke/BoundMethodHandle$Species_LL <init> copyWithExtendL make speciesData
java/lang/invoke/BoundMethodHandle$Species_LLL <init> copyWithExtendL make speciesData
java/lang/invoke/BoundMethodHandle$Species_LLLL <init> make
java/lang/invoke/BoundMethodHandle$Species_LLLLL <init> copyWithExtendL make speciesData
java/lang/invoke/BoundMethodHandle$Species_LLLLLL <init> make
java/lang/invoke/ClassSpecializer <clinit> <init> baseConstructorType classBCName className classSig findSpecies methodSig reflectConstructor topClass topSpecies transformMethods
java/lang/invoke/ClassSpecializer$1 <init> apply
java/lang/invoke/ClassSpecializer$Factory <clinit> <init> chooseFieldName emitIntConstant findFactories findFactory findGetter findGetters generateConcreteSpeciesCode generateConcreteSpeciesCodeFile linkCodeToSpeciesData linkSpeciesDataToCode loadSpecies makeNominalGetters typeLoadOp
java/lang/invoke/ClassSpecializer$Factory$1Var <clinit> <init> emitFieldInsn emitVarInstruction fromTypes isInHeap lastOf nextIndex nextSlotIndex slotSize
java/lang/invoke/ClassSpecializer$SpeciesData <clinit> <init> deriveSuperClass factory fieldCount fieldTypes getterFunction getterFunctions isResolved key transformHelper transformHelperType
java/lang/invoke/DelegatingMethodHandle <clinit> <init> chooseDelegatingForm internalMemberName makeReinvokerForm rebind whichKind
java/lang/invoke/DirectMethodHandle <clinit> <init> afIndex allocateInstance constructorMethod createFunction ftypeKind getFieldKind getFunction getNamedFunction internalMemberName make makeAllocator makePreparedFieldLambdaForm makePreparedLambdaForm maybeCompile preparedFieldLambdaForm preparedLambdaForm rebind shouldBeInitialized viewAsType
java/lang/invoke/DirectMethodHandle$2 <clinit>
java/lang/invoke/DirectMethodHandle$Accessor <clinit> <init>
java/lang/invoke/DirectMethodHandle$Constructor <clinit> <init> viewAsType
java/lang/invoke/DirectMethodHandle$Holder invokeSpecial invokeStatic newInvokeSpecial
java/lang/invoke/DirectMethodHandle$Special <clinit> <init> copyWith
java/lang/invoke/InvokerBytecodeGenerator <clinit> <init> addMethod assertStaticType bogusMethod classData classDataValues classFilePrologue className clinit emitArrayLoad emitArrayOp emitArrayStore emitAstoreInsn emitConst emitGuardWithCatch emitIconstInsn emitImplicitConversion emitLoadInsn emitPushArgument emitPushArguments emitReferenceCast emitReturn emitReturnInsn emitStaticInvoke emitStoreInsn emitStoreResult generateCustomizedCode generateCustomizedCodeBytes getInternalName isStaticallyInvocable isStaticallyInvocableType isStaticallyNameable loadInsnOpcode loadMethod lookup lookupPregenerated maybeDump methodEpilogue methodPrologue refKindOpcode resolveFrom resolveInvokerMember setClassWriter storeInsnOpcode toByteArray
java/lang/invoke/InvokerBytecodeGenerator$2 <clinit>
java/lang/invoke/InvokerBytecodeGenerator$ClassData <init>
java/lang/invoke/Invokers <clinit> <init> basicInvoker cachedInvoker checkCustomized checkExactType checkGenericType createFunction getFunction getNamedFunction invokeBasicMethod invokeHandleForm maybeCustomize methodHandleInvokeLinkerMethod newWrongMethodTypeException setCachedInvoker
java/lang/invoke/Invokers$Holder invoke_MT
java/lang/invoke/LambdaForm <clinit> <init> argument arguments arity compileToBytecode createFormsFor customize debugNames editor expressionCount fixResult forceInterpretation identityForm internArgument lambdaName methodType normalize parameter parameterType prepare returnType uncustomize useCount
java/lang/invoke/LambdaForm$BasicType $values <clinit> <init> basicType basicTypeChar basicTypeClass basicTypeSlots basicTypesOrd values
java/lang/invoke/LambdaForm$Kind $values <clinit> <init> values
java/lang/invoke/LambdaForm$Name <clinit> <init> cloneWithIndex index initIndex internArguments isParam newIndex replaceNames type useCount withConstraint
java/lang/invoke/LambdaForm$NamedFunction <clinit> <init> intrinsicName member methodType resolvedHandle returnType
java/lang/invoke/LambdaFormBuffer <clinit> <init> changeName clearDuplicatesAndNulls endEdit growNames indexOf insertExpression insertName insertParameter lambdaForm nameArray noteDuplicate ownedCount renameParameter replaceFunctions replaceName replaceParameterByCopy replaceParameterByNewExpression resultIndex setNames setResult startEdit
java/lang/invoke/LambdaFormEditor <clinit> <init> addArgumentForm bindArgumentForm bindArgumentI bindArgumentL bindArgumentType buffer collectArgumentsForm filterArgumentForm filterReturnForm foldArgumentsForm getInCache lambdaFormEditor makeArgumentCombinationForm newSpeciesData oldSpeciesData putInCache spreadArgumentsForm
java/lang/invoke/LambdaFormEditor$Transform <clinit> <init> equals
java/lang/invoke/LambdaFormEditor$TransformKey <clinit> <init> bval inRange of ofBothArrays packedBytes withResult
java/lang/invoke/MemberName <clinit> <init> asConstructor asSpecial changeReferenceKind checkForTypeAlias clone flagsMods getDeclaringClass getFactory getFieldType getInvocationType getMethodOrFieldType getMethodType getModifiers getName getParameterTypes getReferenceKind getReturnType init initResolved isCallerSensitive isConstructor isField isFinal isGetter isInvocable isMethod isPrivate isProtected isResolved isStatic isVarargs isVolatile testAllFlags testAnyFlags testFlags
java/lang/invoke/MemberName$Factory <clinit> <init> resolve resolveOrFail resolveOrNull
java/lang/invoke/MethodHandle <clinit> <init> asCollector asCollectorChecks asFixedArity asSpreader asSpreaderChecks asType asTypeCached asTypeUncached bindArgumentL bindTo customize internalForm intrinsicName isInvokeSpecial maybeCustomize setVarargs spreadArrayChecks type updateForm viewAsType withVarargs
java/lang/invoke/MethodHandle$1 <init> apply
java/lang/invoke/MethodHandleImpl <clinit> bindCaller checkSpreadArgument computeValueConversions countNonNull createFunction getConstantHandle getFunction isCompileConstant makeArrayElementAccessor makeCollector makeCollectorForm makeConstantHandle makeGuardWithCatch makeGuardWithCatchForm makeIntrinsic makePairwiseConvert makePairwiseConvertByEditor setCachedHandle unboxResultHandle valueConversion varargsArray
java/lang/invoke/MethodHandleImpl$1 <init>
java/lang/invoke/MethodHandleImpl$2 <clinit>
java/lang/invoke/MethodHandleImpl$ArrayAccess $values <clinit> <init> cacheIndex intrinsic objectAccessor opName values
java/lang/invoke/MethodHandleImpl$ArrayAccessor <clinit> correctType getAccessor getElementL name type
java/lang/invoke/MethodHandleImpl$ArrayAccessor$1 <init> computeValue
java/lang/invoke/MethodHandleImpl$BindCaller <clinit> bindCaller generateInvokerTemplate makeInjectedInvoker prepareForInvoker restoreToType
java/lang/invoke/MethodHandleImpl$BindCaller$1 <init> computeValue
java/lang/invoke/MethodHandleImpl$Intrinsic $values <clinit> <init> values
java/lang/invoke/MethodHandleImpl$IntrinsicMethodHandle <init> getTarget intrinsicName
java/lang/invoke/MethodHandleImpl$WrappedMember <init>
java/lang/invoke/MethodHandleNatives <clinit> canBeCalledVirtual classData findMethodHandleType fixMethodType getCharType getVarHandleGuardMethodName isCallerSensitive linkMethod linkMethodImpl refKindHasReceiver refKindIsField refKindIsGetter refKindIsSetter varHandleOperationLinkerMethod
java/lang/invoke/MethodHandleStatics <clinit> debugEnabled traceLambdaForm traceSpeciesType
java/lang/invoke/MethodHandles <clinit> arrayConstructor arrayElementGetter arrayElementVarHandle basicInvoker byteArrayViewVarHandle catchException constant copyTypes dropArgumentChecks dropArguments dropArguments0 dropArgumentsToMatch foldArgumentChecks foldArguments identity insertArgumentPrimitive insertArguments insertArgumentsChecks lookup makeIdentity privateLookupIn setCachedMethodHandle
java/lang/invoke/MethodHandles$1 <clinit>
java/lang/invoke/MethodHandles$Lookup <clinit> <init> checkAccess checkField checkMethod checkMethodName checkSecurityManager checkSpecialCaller checkSymbolicClass checkUnprivilegedlookupClass ensureInitialized findBoundCallerLookup findConstructor findGetter findSpecial findStatic findStaticVarHandle findVarHandle findVirtual fixmods getDirectConstructor getDirectConstructorCommon getDirectConstructorNoSecurityManager getDirectField getDirectFieldCommon getDirectMethod getDirectMethodCommon getFieldVarHandle getFieldVarHandleCommon hasFullPrivilegeAccess in isClassAccessible lookupClass lookupClassOrNull lookupClassProtectionDomain lookupModes makeHiddenClassDefiner maybeBindCaller newLookup previousLookupClass resolveOrFail resolveOrNull restrictProtectedReceiver restrictReceiver unreflectConstructor
java/lang/invoke/MethodHandles$Lookup$ClassDefiner <clinit> <init> defineClass
java/lang/invoke/MethodHandles$Lookup$ClassFile <init> newInstanceNoCheck
java/lang/invoke/MethodHandles$Lookup$ClassOption $values <clinit> <init> optionsToFlag
java/lang/invoke/MethodType <clinit> <init> appendParameterTypes asCollectorType basicType canConvert canConvertParameters changeParameterType changeReturnType checkPtypes checkSlotCount dropParameterTypes equals erase form generic genericMethodType hashCode insertParameterTypes invokerType invokers isConvertibleTo leadingReferenceParameter listToArray makeImpl methodType parameterArray parameterCount parameterList parameterSlotCount parameterType ptypes replaceParameterTypes returnType rtype toFieldDescriptorString toMethodDescriptorString toString
java/lang/invoke/MethodType$ConcurrentWeakInternSet <init> add expungeStaleElements get
java/lang/invoke/MethodType$ConcurrentWeakInternSet$WeakEntry <init> hashCode
java/lang/invoke/MethodTypeForm <clinit> <init> basicType cachedLambdaForm cachedMethodHandle canonicalize canonicalizeAll erasedType findForm hasPrimitives parameterSlotCount setCachedLambdaForm setCachedMethodHandle
java/lang/invoke/SimpleMethodHandle <init> copyWithExtendI make speciesData
java/lang/invoke/StringConcatFactory <clinit>
java/lang/invoke/StringConcatFactory$1 <init>
java/lang/invoke/StringConcatFactory$2 <init>
java/lang/invoke/StringConcatFactory$3 <init>
java/lang/invoke/VarForm <init> getMemberName initMethodTypes resolveMemberName
java/lang/invoke/VarHandle <clinit> <init> accessModeType accessModeTypeUncached checkExactAccessMode getTypesAndInvokers hasInvokeExactBehavior isDirect
java/lang/invoke/VarHandle$1 <init>
java/lang/invoke/VarHandle$2 <clinit>
java/lang/invoke/VarHandle$AccessDescriptor <init>
java/lang/invoke/VarHandle$AccessMode $values <clinit> <init> methodName valueFromMethodName values
java/lang/invoke/VarHandle$AccessType $values <clinit> <init> accessModeType allocateParameters fillParameters values
java/lang/invoke/VarHandle$TypesAndInvokers <init>
java/lang/invoke/VarHandle$VarHandleDesc$Kind $values <clinit> <init> values
java/lang/invoke/VarHandleByteArrayAsInts$ArrayHandle <clinit> <init> accessModeTypeUncached get index set withInvokeExactBehavior
java/lang/invoke/VarHandleByteArrayAsInts$ByteArrayViewVarHandle <init>
java/lang/invoke/VarHandleByteArrayAsLongs$ArrayHandle <clinit> <init> withInvokeExactBehavior
java/lang/invoke/VarHandleByteArrayAsLongs$ByteArrayViewVarHandle <init>
java/lang/invoke/VarHandleGuards guard_LII_V guard_LII_Z guard_LIL_V guard_LI_I guard_LI_L guard_LI_V guard_LLL_Z guard_LL_V guard_L_L
java/lang/invoke/VarHandleInts$Array <clinit> <init>
java/lang/invoke/VarHandleInts$FieldInstanceReadOnly <clinit> <init>
java/lang/invoke/VarHandleInts$FieldInstanceReadWrite <clinit> <init> compareAndSet
java/lang/invoke/VarHandleInts$FieldStaticReadOnly <clinit> <init>
java/lang/invoke/VarHandleInts$FieldStaticReadWrite <clinit> <init>
java/lang/invoke/VarHandleLongs$FieldInstanceReadOnly <clinit> <init>
java/lang/invoke/VarHandleLongs$FieldInstanceReadWrite <clinit> <init>
java/lang/invoke/VarHandleReferences$Array <clinit> <init> runtimeTypeCheck setVolatile
java/lang/invoke/VarHandleReferences$FieldInstanceReadOnly <clinit> <init>
java/lang/invoke/VarHandleReferences$FieldInstanceReadWrite <clinit> <init> compareAndSet set weakCompareAndSet
java/lang/invoke/VarHandleReferences$FieldStaticReadOnly <clinit> <init>
java/lang/invoke/VarHandleReferences$FieldStaticReadWrite <clinit> <init> getAndSet
java/lang/invoke/VarHandles <clinit> byteArrayViewHandle makeArrayElementHandle makeFieldHandle maybeAdapt
java/lang/invoke/WrongMethodTypeException <init>
java/lang/module/Configuration <clinit> <init> empty modules parents reads
java/lang/module/ModuleDescriptor <clinit> <init> equals exports hashCode isAutomatic isOpen modsHashCode name newModule opens packages provides uses version
java/lang/module/ModuleDescriptor$1 <init> newConfiguration newExports newModuleDescriptor newOpens newProvides newRequires
java/lang/module/ModuleDescriptor$Builder <clinit> <init> build exports packages
java/lang/module/ModuleDescriptor$Exports <init> equals hashCode isQualified source targets
java/lang/module/ModuleDescriptor$Modifier $values <clinit> <init>
java/lang/module/ModuleDescriptor$Opens <init> equals isQualified source targets
java/lang/module/ModuleDescriptor$Provides <init> equals hashCode providers service
java/lang/module/ModuleDescriptor$Requires <clinit> <init> equals hashCode
java/lang/module/ModuleDescriptor$Requires$Modifier $values <clinit> <init>
java/lang/module/ModuleDescriptor$Version <init> parse takeNumber toString
java/lang/module/ModuleReference <init> descriptor location
java/lang/module/ResolvedModule <init> configuration equals hashCode name reads reference
java/lang/ref/Cleaner <clinit> <init> create register
java/lang/ref/Cleaner$1 <init> apply
java/lang/ref/PhantomReference <init>
java/lang/ref/Reference <clinit> <init> clear enqueueFromPending get processPendingReferences reachabilityFence refersTo refersToImpl
java/lang/ref/Reference$1 <init>
java/lang/ref/Reference$ReferenceHandler <clinit> <init> ensureClassInitialized run
java/lang/ref/ReferenceQueue <clinit> <init> enqueue poll reallyPoll remove
java/lang/ref/ReferenceQueue$Lock <init>
java/lang/ref/ReferenceQueue$Null <init>
java/lang/ref/SoftReference <init> get
java/lang/ref/WeakReference <init>
java/lang/reflect/AccessibleObject <clinit> <init> checkAccess checkCanSetAccessible checkPermission isAccessChecked isAccessible isAnnotationPresent setAccessible0 slowVerifyAccess verifyAccess
java/lang/reflect/AnnotatedElement isAnnotationPresent
java/lang/reflect/Array newInstance
java/lang/reflect/Constructor <init> acquireConstructorAccessor checkCanSetAccessible copy getAnnotationBytes getConstructorAccessor getDeclaringClass getExceptionTypes getGenericParameterTypes getModifiers getName getParameterCount getParameterTypes getRawAnnotations getRawParameterAnnotations getRoot getSharedParameterTypes getSignature getSlot hasGenericInformation isVarArgs newInstance newInstanceWithCaller setAccessible setConstructorAccessor
java/lang/reflect/Executable <init> declaredAnnotations getAllGenericParameterTypes getAnnotation getGenericExceptionTypes getGenericParameterTypes getParameters hasRealParameterData isSynthetic isVarArgs parseParameterAnnotations printModifiersIfNonzero privateGetParameters sharedGetParameterAnnotations sharedToGenericString sharedToString typeVarBounds verifyParameters
java/lang/reflect/Field <init> acquireFieldAccessor checkCanSetAccessible copy declaredAnnotations get getAnnotation getDeclaringClass getFactory getFieldAccessor getGenericInfo getGenericSignature getGenericType getLong getModifiers getName getRoot getType hashCode isTrustedFinal set setAccessible setFieldAccessor
java/lang/reflect/InvocationTargetException <init> getCause
java/lang/reflect/Method <init> acquireMethodAccessor checkCanSetAccessible copy getAnnotation getAnnotationBytes getDeclaringClass getDefaultValue getExceptionTypes getFactory getGenericExceptionTypes getGenericInfo getGenericParameterTypes getGenericReturnType getGenericSignature getMethodAccessor getModifiers getName getParameterAnnotations getParameterCount getParameterTypes getReturnType getRoot getSharedExceptionTypes getSharedParameterTypes getTypeParameters hasGenericInformation invoke isBridge isDefault isSynthetic isVarArgs setAccessible setMethodAccessor specificToGenericStringHeader specificToStringHeader toGenericString toShortSignature toString
java/lang/reflect/Modifier classModifiers isAbstract isFinal isMandated isPrivate isProtected isPublic isStatic isSynthetic isVolatile methodModifiers toString
java/lang/reflect/Parameter <init> getModifiers getName getParameterizedType getRealName isImplicit isSynthetic isVarArgs toString
java/lang/reflect/Proxy <clinit> <init> getLoader getProxyConstructor isProxyClass lambda$getProxyConstructor$0 newProxyInstance
java/lang/reflect/Proxy$1 <init>
java/lang/reflect/Proxy$ProxyBuilder <clinit> <init> addElementType addElementTypes build defineProxyClass ensureAccess ensureVisible getDynamicModule getElementType isDebug isProxyClass lambda$getDynamicModule$1 mapToModule referencedTypes trace validateProxyInterfaces
java/lang/reflect/Proxy$ProxyBuilder$1 <init> run
java/lang/reflect/ProxyGenerator <clinit> <init> addProxyMethod checkReturnTypes collectCompatibleTypes computeUniqueCatchList dotToSlash generateClassFile generateConstructor generateLookupAccessor generateProxyClass generateStaticInitializer getClassLoader getWordsPerType lambda$addProxyMethod$0 lambda$addProxyMethod$1 typeNames
java/lang/reflect/ProxyGenerator$PrimitiveTypeInfo <clinit> <init> add get
java/lang/reflect/ProxyGenerator$ProxyMethod <init> codeClassForName codeFieldInitialization codeUnwrapReturnValue codeWrapArgument emitIconstInsn generateMethod
java/lang/reflect/RecordComponent getName getType
java/lang/reflect/ReflectAccess <init> copyConstructor copyField copyMethod getConstructorAnnotations getConstructorParameterAnnotations getConstructorSignature getConstructorSlot getExecutableSharedParameterTypes getRoot isTrustedFinalField newConstructor newInstance setConstructorAccessor
java/lang/reflect/ReflectPermission <init>
java/lang/reflect/Type getTypeName
java/math/BigDecimal <clinit> <init> add checkScale compactValFor inflated intValue layoutChars longDigitLength longMultiplyPowerTen multiply precision scale setScale signum toBigInteger toStrictBigInteger toString valueOf
java/math/BigInteger <clinit> <init> bitLength bitLengthForInt getInt longValue signInt trustedStripLeadingZeroInts valueOf
java/math/MathContext <clinit> <init>
java/math/RoundingMode $values <clinit> <init>
java/net/JarURLConnection <init> getEntryName getJarFileURL parseSpecs
java/net/NetPermission <init>
java/net/SocketPermission <clinit> <init> getHost getMask init parsePort
java/net/URI <clinit> <init> appendAuthority appendFragment appendSchemeSpecificPart checkPath create decode defineString getAuthority getFragment getHost getPath getPort getQuery getRawAuthority getRawFragment getRawPath getRawQuery getScheme hash hashCode hashIgnoringCase isAbsolute isOpaque match quote toLower toString toURL
java/net/URI$1 <init> create
java/net/URI$Parser <init> at checkChar checkChars parse parseHierarchical scan
java/net/URL <clinit> <init> fromURI getAuthority getDefaultPort getFile getHost getPath getPort getProtocol getQuery getRef getURLStreamHandler getUserInfo isBuiltinStreamHandler isOverrideable isValidProtocol openConnection openStream set toExternalForm toLowerCase toString toURI
java/net/URL$3 <init>
java/net/URL$DefaultFactory <clinit> <init> createURLStreamHandler
java/net/URLClassLoader <clinit> <init> findClass findResource
java/net/URLClassLoader$1 <init> run
java/net/URLClassLoader$2 <init> run
java/net/URLConnection <clinit> <init> checkConnected getDefaultUseCaches getUseCaches setUseCaches
java/net/URLStreamHandler <init> getDefaultPort parseURL setURL toExternalForm
java/nio/Bits <clinit> pageSize reserveMemory tryReserveMemory unaligned unreserveMemory
java/nio/Bits$1 <init>
java/nio/Buffer <clinit> <init> capacity checkIndex checkScope clear discardMark flip hasRemaining limit markValue nextGetIndex position remaining rewind scope
java/nio/Buffer$1 <init> acquireScope getBufferAddress
java/nio/ByteBuffer <clinit> <init> allocate allocateDirect array arrayOffset base clear flip get getArray hasArray limit order position put putBuffer rewind wrap
java/nio/ByteBufferAsIntBufferL <clinit> <init> byteOffset get
java/nio/ByteOrder <clinit> <init> nativeOrder
java/nio/CharBuffer <clinit> <init> allocate array arrayOffset flip hasArray limit position wrap
java/nio/DirectByteBuffer <clinit> <init> asIntBuffer asLongBuffer asReadOnlyBuffer attachment base cleaner get isReadOnly ix slice
java/nio/DirectByteBuffer$Deallocator <clinit> <init> run
java/nio/DirectByteBufferR <clinit> <init> asIntBuffer base slice
java/nio/DirectIntBufferRU <clinit> <init>
java/nio/DirectIntBufferU <clinit> <init> get ix
java/nio/DirectLongBufferU <clinit> <init> get ix put
java/nio/HeapByteBuffer <clinit> <init> asIntBuffer byteOffset compact get getInt getShort isDirect isReadOnly ix put
java/nio/HeapCharBuffer <clinit> <init> slice
java/nio/IntBuffer <clinit> <init> limit position
java/nio/LongBuffer <clinit> <init> limit position
java/nio/MappedByteBuffer <clinit> <init> fileDescriptor flip isSync limit position rewind
java/nio/channels/Channels newInputStream newOutputStream writeFully writeFullyImpl
java/nio/channels/Channels$1 <init> close write
java/nio/channels/FileChannel <clinit> <init> open
java/nio/channels/FileChannel$MapMode <clinit> <init>
java/nio/channels/spi/AbstractInterruptibleChannel <init> begin blockedOn close end isOpen
java/nio/channels/spi/AbstractInterruptibleChannel$1 <init>
java/nio/charset/Charset <clinit> <init> cache checkName defaultCharset forName lookup lookup2 name
java/nio/charset/CharsetDecoder <clinit> <init> averageCharsPerByte charset decode implOnMalformedInput implOnUnmappableCharacter implReplaceWith implReset onMalformedInput onUnmappableCharacter replaceWith reset
java/nio/charset/CharsetEncoder <clinit> <init> charset encode implOnMalformedInput implOnUnmappableCharacter implReplaceWith onMalformedInput onUnmappableCharacter replaceWith
java/nio/charset/CoderResult <clinit> <init> isOverflow isUnderflow
java/nio/charset/CodingErrorAction <clinit> <init>
java/nio/charset/StandardCharsets <clinit>
java/nio/charset/spi/CharsetProvider <init> checkPermission
java/nio/file/FileSystem <init>
java/nio/file/FileSystemException <init>
java/nio/file/FileSystems getDefault getFileSystem
java/nio/file/FileSystems$DefaultFileSystemHolder <clinit> defaultFileSystem getDefaultProvider
java/nio/file/FileSystems$DefaultFileSystemHolder$1 <init> run
java/nio/file/FileVisitOption $values <clinit> <init>
java/nio/file/Files <clinit> asUncheckedRunnable exists followLinks isDirectory isRegularFile isSymbolicLink list newByteChannel newDirectoryStream newInputStream newOutputStream provider readAttributes readSymbolicLink
java/nio/file/Files$2 <init> hasNext next
java/nio/file/Files$AcceptAllFilter <clinit> <init> accept
java/nio/file/LinkOption $values <clinit> <init>
java/nio/file/NoSuchFileException <init>
java/nio/file/Path endsWith of resolve
java/nio/file/Paths get
java/nio/file/StandardOpenOption $values <clinit> <init> values
java/nio/file/attribute/FileTime <init> compareTo equals from toMillis
java/nio/file/spi/FileSystemProvider <clinit> <init> checkPermission installedProviders loadInstalledProviders newInputStream newOutputStream
java/nio/file/spi/FileSystemProvider$1 <init> run
java/security/AccessControlContext <clinit> <init> calculateFields combine optimize
java/security/AccessController <clinit> checkContext createWrapper doPrivileged getContext wrapException
java/security/AllPermission <init> newPermissionCollection
java/security/AllPermissionCollection <init> add
java/security/BasicPermission <init> getCanonicalName init newPermissionCollection
java/security/BasicPermissionCollection <clinit> <init> add
java/security/CodeSource <init> getCertificates getLocation getLocationNoFragString matchCerts
java/security/MessageDigest <clinit> <init> digest getInstance update
java/security/MessageDigest$Delegate <init> engineDigest engineUpdate of
java/security/MessageDigest$Delegate$CloneableDelegate <init>
java/security/MessageDigestSpi <init>
java/security/Permission <init> getName
java/security/PermissionCollection <init> isReadOnly setReadOnly
java/security/Permissions <clinit> <init> add createPermissionCollection getPermissionCollection
java/security/PrivilegedActionException <clinit> <init> getException
java/security/ProtectionDomain <clinit> <init> getCodeSource
java/security/ProtectionDomain$JavaSecurityAccessImpl <init>
java/security/ProtectionDomain$Key <init>
java/security/Provider <clinit> <init> addEngine check checkAndUpdateSecureRandom checkInitialized getEngineName getName getProperty getService implRemoveService parseVersionStr putId putPropertyStrings putService
java/security/Provider$EngineDescription <init>
java/security/Provider$Service <clinit> <init> getAlgorithm getAliases getClassName getDefaultConstructor getImplClass getProvider getType newInstance newInstanceOf newInstanceUtil
java/security/Provider$ServiceKey <init> equals hashCode matches
java/security/Provider$UString <init> hashCode toString
java/security/SecureClassLoader <clinit> <init> getPermissions getProtectionDomain
java/security/SecureClassLoader$1 <init> apply
java/security/SecureClassLoader$CodeSourceKey <init> equals hashCode
java/security/SecureClassLoader$DebugHolder <clinit>
java/security/SecureRandom <clinit> <init> getDefaultPRNG getThreadSafe next nextBytes setSeed
java/security/SecureRandomSpi <init>
java/security/Security <clinit> getProperty initialize loadProps securityPropFile
java/security/Security$1 <init> run
java/security/Security$2 <init>
java/security/SecurityPermission <init>
java/text/AttributedCharacterIterator$Attribute <clinit> <init>
java/text/DateFormat <init>
java/text/DateFormat$Field <clinit> <init>
java/text/DateFormatSymbols <clinit> <init> copyMembers getInstanceRef getProviderInstance initializeData toOneBasedArray
java/text/DecimalFormat <clinit> <init> applyPattern clone expandAffix expandAffixes setDecimalSeparatorAlwaysShown setGroupingUsed setMaximumFractionDigits setMaximumIntegerDigits setMinimumFractionDigits setMinimumIntegerDigits
java/text/DecimalFormatSymbols <init> clone findNonFormatChar getInstance getMinusSignText getZeroDigit initialize lambda$findNonFormatChar$0
java/text/DigitList <clinit> <init> clone
java/text/Format <init> clone
java/text/Format$Field <init>
java/text/NumberFormat <init> clone getInstance getIntegerInstance getMaximumFractionDigits getMaximumIntegerDigits getMinimumFractionDigits getMinimumIntegerDigits setGroupingUsed setMaximumFractionDigits setMaximumIntegerDigits setMinimumFractionDigits setMinimumIntegerDigits setParseIntegerOnly
java/text/SimpleDateFormat <clinit> <init> compile encode initialize initializeCalendar initializeDefaultCentury parseAmbiguousDatesAsAfter
java/text/spi/DateFormatSymbolsProvider <init>
java/text/spi/DecimalFormatSymbolsProvider <init>
java/text/spi/NumberFormatProvider <init>
java/time/Clock <clinit> currentInstant
java/time/Duration <clinit> <init> create ofNanos ofSeconds
java/time/Instant <clinit> <init> create getEpochSecond getNano now ofEpochSecond
java/time/LocalDate <clinit> <init> create getDayOfMonth getMonthValue getYear of ofEpochDay
java/time/LocalDateTime <clinit> <init> getDayOfMonth getHour getMinute getMonthValue getSecond getYear of ofEpochSecond
java/time/LocalTime <clinit> <init> create getHour getMinute getSecond ofNanoOfDay
java/time/ZoneId <clinit> <init> of ofOffset ofWithPrefix systemDefault
java/time/ZoneOffset <clinit> <init> buildId getId getRules getTotalSeconds ofTotalSeconds
java/time/ZoneRegion <init> getRules
java/time/temporal/ChronoField $values <clinit> <init> checkValidIntValue checkValidValue range
java/time/temporal/ChronoUnit $values <clinit> <init>
java/time/temporal/ValueRange <init> checkValidIntValue checkValidValue getMaximum getMinimum isIntValue isValidIntValue isValidValue of
java/time/zone/ZoneRules <clinit> <init> getOffset of
java/util/AbstractCollection <init> addAll containsAll isEmpty toArray toString
java/util/AbstractList <init> equals iterator listIterator rangeCheckForAdd subList subListRangeCheck
java/util/AbstractList$Itr <init> checkForComodification hasNext next
java/util/AbstractList$ListItr <init> nextIndex
java/util/AbstractList$RandomAccessSpliterator <clinit> <init> characteristics checkAbstractListModCount estimateSize forEachRemaining get getFence
java/util/AbstractList$RandomAccessSubList <init>
java/util/AbstractList$SubList <init> checkForComodification iterator listIterator rangeCheckForAdd size
java/util/AbstractList$SubList$1 <init> hasNext next nextIndex
java/util/AbstractMap <init> isEmpty keySet
java/util/AbstractMap$1 <init> iterator
java/util/AbstractMap$1$1 <init> hasNext next
java/util/AbstractMap$SimpleEntry <init> getValue
java/util/AbstractMap$SimpleImmutableEntry <init> getKey getValue
java/util/AbstractQueue <init> remove
java/util/AbstractSequentialList <init> iterator
java/util/AbstractSet <init> removeAll
java/util/ArrayDeque <init> add addFirst addLast dec elementAt grow inc isEmpty iterator peek peekFirst poll pollFirst pop push removeFirst size sub
java/util/ArrayDeque$DeqIterator <init> hasNext
java/util/ArrayList <clinit> <init> add addAll clear contains elementData fastRemove forEach get grow indexOf indexOfRange isEmpty iterator listIterator rangeCheckForAdd remove set size sort spliterator subList toArray trimToSize
java/util/ArrayList$ArrayListSpliterator <init> characteristics estimateSize forEachRemaining getFence tryAdvance
java/util/ArrayList$Itr <init> checkForComodification hasNext next
java/util/ArrayList$ListItr <init>
java/util/ArrayList$SubList <init> checkForComodification size toArray
java/util/Arrays <clinit> asList binarySearch binarySearch0 copyOf copyOfRange deepToString equals fill hashCode rangeCheck sort spliterator stream toString
java/util/Arrays$ArrayItr <init> hasNext next
java/util/Arrays$ArrayList <init> get iterator size toArray
java/util/Arrays$LegacyMergeSort <clinit>
java/util/BitSet <clinit> <init> checkInvariants ensureCapacity expandTo get initWords set wordIndex
java/util/Calendar <clinit> <init> aggregateStamp complete createCalendar defaultTimeZone get getFirstDayOfWeek getInstance getMinimalDaysInFirstWeek getSetStateFields getTime getTimeInMillis getZone internalGet internalSet isFieldSet isLenient isPartiallyNormalized isSet selectFields set setFieldsComputed setFieldsNormalized setLenient setTime setTimeInMillis setWeekCountData updateTime
java/util/Calendar$Builder <init> build isInstantSet setInstant setLocale setTimeZone
java/util/Collection stream
java/util/Collections <clinit> addAll emptyEnumeration emptyIterator emptyList emptyMap emptySet nCopies newSetFromMap reverse reverseOrder singleton singletonIterator singletonList singletonMap sort synchronizedMap synchronizedSet unmodifiableCollection unmodifiableList unmodifiableMap unmodifiableSet
java/util/Collections$1 <init> hasNext next
java/util/Collections$CopiesList <clinit> <init> size toArray
java/util/Collections$EmptyEnumeration <clinit> <init> hasMoreElements
java/util/Collections$EmptyIterator <clinit> <init> hasNext
java/util/Collections$EmptyList <init> isEmpty iterator
java/util/Collections$EmptyMap <init> entrySet get size values
java/util/Collections$EmptySet <init> contains isEmpty iterator toArray
java/util/Collections$ReverseComparator <clinit> <init>
java/util/Collections$SetFromMap <init> add contains iterator remove
java/util/Collections$SingletonList <init> get iterator size
java/util/Collections$SingletonMap <init>
java/util/Collections$SingletonSet <init> iterator
java/util/Collections$SynchronizedCollection <init> iterator toArray
java/util/Collections$SynchronizedMap <init>
java/util/Collections$SynchronizedSet <init>
java/util/Collections$UnmodifiableCollection <init> contains isEmpty iterator size stream toArray
java/util/Collections$UnmodifiableCollection$1 <init> hasNext next
java/util/Collections$UnmodifiableList <init> equals get
java/util/Collections$UnmodifiableMap <init> get keySet
java/util/Collections$UnmodifiableRandomAccessList <init> subList
java/util/Collections$UnmodifiableSet <init>
java/util/ComparableTimSort <clinit> binarySort countRunAndMakeAscending reverseRange sort
java/util/Comparator comparing lambda$comparing$77a9974f$1 naturalOrder
java/util/Comparators$NaturalOrderComparator $values <clinit> <init> compare
java/util/Date <clinit> <init> getTime getTimeImpl
java/util/Dictionary <init>
java/util/DualPivotQuicksort insertionSort sort tryMergeRuns
java/util/EnumMap <clinit> <init> get getKeyUniverse isValidKey maskNull put typeCheck unmaskNull
java/util/EnumMap$1 <init>
java/util/EnumSet <init> clone copyOf getUniverse noneOf of typeCheck
java/util/Formatter <clinit> <init> ensureOpen format locale parse toString zero
java/util/Formatter$Conversion isCharacter isGeneral isInteger isText isValid
java/util/Formatter$FixedString <init> index print
java/util/Formatter$Flags <clinit> <init> add contains parse valueOf
java/util/Formatter$FormatSpecifier <clinit> <init> adjustWidth appendJustified checkBadFlags checkGeneral checkInteger checkNumeric conversion flags getZero index leadingSign localizedMagnitude precision print printInteger printString trailingSign width
java/util/GregorianCalendar <clinit> <init> add computeFields computeTime getFixedDate getWeekNumber internalGetEra isLeapYear monthLength pinDayOfMonth
java/util/HashMap <init> afterNodeAccess afterNodeInsertion afterNodeRemoval clear computeIfAbsent containsKey entrySet get getNode getOrDefault hash isEmpty keySet keysToArray newNode prepareArray put putAll putIfAbsent putMapEntries putVal remove removeNode resize size tableSizeFor values valuesToArray
java/util/HashMap$EntryIterator <init> next
java/util/HashMap$EntrySet <init> iterator size
java/util/HashMap$HashIterator <init> hasNext nextNode
java/util/HashMap$HashMapSpliterator <init> estimateSize getFence
java/util/HashMap$KeyIterator <init> next
java/util/HashMap$KeySet <init> contains iterator size toArray
java/util/HashMap$Node <init> getKey getValue
java/util/HashMap$ValueIterator <init> next
java/util/HashMap$ValueSpliterator <init> characteristics forEachRemaining
java/util/HashMap$Values <init> iterator size spliterator toArray
java/util/HashSet <clinit> <init> add clear contains isEmpty iterator remove size toArray
java/util/Hashtable <init> addEntry cloneHashtable get put rehash remove
java/util/Hashtable$Entry <init>
java/util/HexFormat <clinit> <init> of withUpperCase
java/util/IdentityHashMap <clinit> <init> capacity closeDeletion containsKey get hash init isEmpty keySet maskNull nextKeyIndex put remove resize unmaskNull
java/util/IdentityHashMap$IdentityHashMapIterator <init> hasNext nextIndex
java/util/IdentityHashMap$KeyIterator <init> next
java/util/IdentityHashMap$KeySet <init> iterator
java/util/ImmutableCollections <clinit> listCopy listFromArray listFromTrustedArray listFromTrustedArrayNullsAllowed
java/util/ImmutableCollections$AbstractImmutableCollection <init>
java/util/ImmutableCollections$AbstractImmutableList <init> equals hashCode iterator
java/util/ImmutableCollections$AbstractImmutableMap <init>
java/util/ImmutableCollections$AbstractImmutableSet <init>
java/util/ImmutableCollections$Access <clinit>
java/util/ImmutableCollections$Access$1 <init> listFromTrustedArrayNullsAllowed
java/util/ImmutableCollections$List12 <init> get isEmpty size toArray
java/util/ImmutableCollections$ListItr <init> hasNext next
java/util/ImmutableCollections$ListN <init> get isEmpty size toArray
java/util/ImmutableCollections$MapN <init> entrySet get isEmpty probe size
java/util/ImmutableCollections$MapN$1 <init> iterator
java/util/ImmutableCollections$MapN$MapNIterator <init> hasNext next nextIndex
java/util/ImmutableCollections$Set12 <init> contains hashCode isEmpty iterator size toArray
java/util/ImmutableCollections$Set12$1 <init> hasNext next
java/util/ImmutableCollections$SetN <init> contains hashCode isEmpty iterator probe size toArray
java/util/ImmutableCollections$SetN$SetNIterator <init> hasNext next
java/util/JumboEnumSet <init> add iterator
java/util/JumboEnumSet$EnumSetIterator <init> hasNext next
java/util/KeyValueHolder <init> getKey getValue
java/util/LinkedHashMap <init> afterNodeAccess afterNodeInsertion afterNodeRemoval clear entrySet get keySet keysToArray linkNodeLast newNode removeEldestEntry values valuesToArray
java/util/LinkedHashMap$Entry <init>
java/util/LinkedHashMap$LinkedEntryIterator <init> next
java/util/LinkedHashMap$LinkedEntrySet <init> iterator
java/util/LinkedHashMap$LinkedHashIterator <init> hasNext nextNode remove
java/util/LinkedHashMap$LinkedKeyIterator <init> next
java/util/LinkedHashMap$LinkedKeySet <init> iterator
java/util/LinkedHashMap$LinkedValueIterator <init> next
java/util/LinkedHashMap$LinkedValues <init> iterator size toArray
java/util/LinkedHashSet <init>
java/util/LinkedList <init> add checkPositionIndex isPositionIndex linkLast listIterator node size toArray
java/util/LinkedList$ListItr <init> checkForComodification hasNext next
java/util/LinkedList$Node <init>
java/util/List copyOf of spliterator
java/util/ListResourceBundle <init> handleGetObject handleKeySet loadLookup
java/util/Locale <clinit> <init> convertOldISOCodes createConstant equals forLanguageTag getBaseLocale getCompatibilityExtensions getCountry getDefault getDefaultExtensions getFormatLocale getInstance getLanguage getLocaleExtensions getScript getUnicodeLocaleType getVariant hasExtensions hashCode initDefault isUnicodeExtensionKey stripExtensions toLanguageTag
java/util/Locale$Builder <init>
java/util/Locale$Cache <clinit> <init> createObject
java/util/Locale$Category $values <clinit> <init>
java/util/Map copyOf entry of ofEntries putIfAbsent
java/util/Objects checkFromIndexSize checkIndex equals hashCode nonNull requireNonNull requireNonNullElse toString
java/util/Optional <clinit> <init> empty get isPresent map of ofNullable orElse
java/util/OptionalInt <clinit> <init> empty of orElse
java/util/PriorityQueue <init>
java/util/Properties <clinit> <init> clone entrySet getProperty load load0 loadConvert put remove setProperty size
java/util/Properties$EntrySet <init> iterator
java/util/Properties$LineReader <init> readLine
java/util/Random <clinit> <init> initialScramble next nextInt nextLong seedUniquifier
java/util/RegularEnumSet <init> add contains isEmpty iterator size
java/util/RegularEnumSet$EnumSetIterator <init> hasNext next
java/util/ResourceBundle <clinit> <init> containsKey findBundle findBundleInCache getBundle getBundleImpl getDefaultControl getLoader getObject getResourceBundleProviderType getServiceLoader getString getStringArray isValidBundle loadBundle putBundleInCache setExpirationTime setParent trace
java/util/ResourceBundle$1 <init> getParent newResourceBundle setLocale setName setParent
java/util/ResourceBundle$2 <init>
java/util/ResourceBundle$3 <init> run
java/util/ResourceBundle$BundleReference <init>
java/util/ResourceBundle$CacheKey <init> callerHasProvider getCallerModule getLocale getModule getName getProviders hasProviders hashCode setFormat setLocale
java/util/ResourceBundle$Control <clinit> <init> getCandidateLocales getControl getFallbackLocale getFormats getNoFallbackControl getTimeToLive toBundleName toResourceName toResourceName0
java/util/ResourceBundle$Control$CandidateListCache <init> createObject getDefaultList
java/util/ResourceBundle$KeyElementReference <init>
java/util/ResourceBundle$NoFallbackControl <clinit> <init>
java/util/ResourceBundle$ResourceBundleProviderHelper isAccessible lambda$loadPropertyResourceBundle$2 lambda$loadResourceBundle$1 lambda$newResourceBundle$0 loadPropertyResourceBundle loadResourceBundle newResourceBundle toPackageName
java/util/ResourceBundle$SingleFormatControl <clinit> <init>
java/util/ServiceLoader <clinit> <init> checkCaller findStaticProviderMethod getConstructor inExplicitModule iterator load loadInstalled loadProvider newLookupIterator stream
java/util/ServiceLoader$1 <init> run
java/util/ServiceLoader$2 <init> hasNext next
java/util/ServiceLoader$3 <init> checkReloadCount hasNext next
java/util/ServiceLoader$LazyClassPathLookupIterator <clinit> <init> hasNext hasNextService nextProviderClass parse parseLine
java/util/ServiceLoader$ModuleServicesLookupIterator <clinit> <init> hasNext iteratorFor loaderFor next providers
java/util/ServiceLoader$ProviderImpl <init> get newInstance
java/util/ServiceLoader$ProviderSpliterator <init> characteristics tryAdvance
java/util/Set copyOf of
java/util/Spliterator getExactSizeIfKnown
java/util/Spliterators <clinit> checkFromToBounds iterator spliterator spliteratorUnknownSize
java/util/Spliterators$1Adapter <init> accept hasNext next
java/util/Spliterators$ArraySpliterator <init> characteristics estimateSize forEachRemaining tryAdvance
java/util/Spliterators$EmptySpliterator <init>
java/util/Spliterators$EmptySpliterator$OfDouble <init>
java/util/Spliterators$EmptySpliterator$OfInt <init>
java/util/Spliterators$EmptySpliterator$OfLong <init>
java/util/Spliterators$EmptySpliterator$OfRef <init>
java/util/Spliterators$IteratorSpliterator <init> characteristics tryAdvance
java/util/Stack <init> peek pop push
java/util/StringJoiner <clinit> <init> add checkAddLength setEmptyValue toString
java/util/StringTokenizer <init> countTokens hasMoreTokens nextToken scanToken setMaxDelimCodePoint skipDelimiters
java/util/TimSort <clinit> <init> binarySort countRunAndMakeAscending ensureCapacity gallopLeft gallopRight mergeAt mergeCollapse mergeForceCollapse mergeHi mergeLo minRunLength pushRun reverseRange sort
java/util/TimeZone <clinit> <init> clone getDefault getDefaultRef getID getTimeZone setDefaultZone setID toZoneId toZoneId0
java/util/TreeMap <clinit> <init> addEntry addEntryToEmptyMap callMappingFunctionWithCheck colorOf compare computeIfAbsent entrySet fixAfterInsertion get getEntry getEntryUsingComparator getFirstEntry keyIterator leftOf navigableKeySet parentOf put rightOf rotateLeft rotateRight setColor size successor values
java/util/TreeMap$Entry <init> getKey getValue
java/util/TreeMap$EntryIterator <init> next
java/util/TreeMap$EntrySet <init> iterator
java/util/TreeMap$KeyIterator <init> next
java/util/TreeMap$KeySet <init> iterator
java/util/TreeMap$PrivateEntryIterator <init> hasNext nextEntry
java/util/TreeMap$Values <init>
java/util/Vector <init> add addElement elementAt elementData isEmpty removeElementAt size
java/util/WeakHashMap <clinit> <init> containsKey expungeStaleEntries get getEntry getTable hash indexFor isEmpty keySet maskNull matchesKey newTable put remove size
java/util/WeakHashMap$Entry <init>
java/util/WeakHashMap$KeySet <init>
java/util/concurrent/AbstractExecutorService <clinit> <init>
java/util/concurrent/ArrayBlockingQueue <init>
java/util/concurrent/CompletableFuture <clinit> <init> completeValue newIncompleteFuture postComplete postFire tryPushStack unipush
java/util/concurrent/CompletableFuture$AltResult <init>
java/util/concurrent/CompletableFuture$Completion <init>
java/util/concurrent/CompletableFuture$ThreadPerTaskExecutor <init>
java/util/concurrent/CompletableFuture$UniCompletion <init> claim
java/util/concurrent/ConcurrentHashMap <clinit> <init> addCount casTabAt computeIfAbsent containsKey entrySet get getOrDefault initTable isEmpty keySet mappingCount merge put putAll putIfAbsent putVal remove replace replaceNode resizeStamp setTabAt size spread sumCount tabAt tableSizeFor transfer tryPresize values
java/util/concurrent/ConcurrentHashMap$BaseIterator <init> hasNext
java/util/concurrent/ConcurrentHashMap$CollectionView <init> size toArray
java/util/concurrent/ConcurrentHashMap$EntryIterator <init> next
java/util/concurrent/ConcurrentHashMap$EntrySetView <init> iterator
java/util/concurrent/ConcurrentHashMap$ForwardingNode <init>
java/util/concurrent/ConcurrentHashMap$KeyIterator <init>
java/util/concurrent/ConcurrentHashMap$KeySetView <init> iterator
java/util/concurrent/ConcurrentHashMap$MapEntry <init> getKey getValue
java/util/concurrent/ConcurrentHashMap$Node <init>
java/util/concurrent/ConcurrentHashMap$ReservationNode <init>
java/util/concurrent/ConcurrentHashMap$Traverser <init> advance
java/util/concurrent/ConcurrentHashMap$ValueIterator <init> next
java/util/concurrent/ConcurrentHashMap$ValuesView <init> iterator
java/util/concurrent/ConcurrentLinkedQueue <clinit> <init> offer poll updateHead
java/util/concurrent/ConcurrentLinkedQueue$Node <init>
java/util/concurrent/CopyOnWriteArrayList <init> add addAll getArray iterator setArray spliterator
java/util/concurrent/CopyOnWriteArrayList$COWIterator <init> hasNext next
java/util/concurrent/CountDownLatch <init> countDown
java/util/concurrent/CountDownLatch$Sync <init> tryReleaseShared
java/util/concurrent/Executors defaultThreadFactory newFixedThreadPool
java/util/concurrent/Executors$DefaultThreadFactory <clinit> <init> newThread
java/util/concurrent/ForkJoinPool <clinit> <init> contextWithPermissions getCommonPoolParallelism managedBlock newInstanceFromSystemProperty unmanagedBlock
java/util/concurrent/ForkJoinPool$1 <init> run
java/util/concurrent/ForkJoinPool$DefaultCommonPoolForkJoinWorkerThreadFactory <clinit> <init>
java/util/concurrent/ForkJoinPool$DefaultForkJoinWorkerThreadFactory <clinit> <init>
java/util/concurrent/ForkJoinTask <clinit> <init> casStatus compareAndSetForkJoinTaskTag
java/util/concurrent/LinkedBlockingQueue <init> size take
java/util/concurrent/LinkedBlockingQueue$Node <init>
java/util/concurrent/ThreadLocalRandom <clinit> <init> current localInit setSeed
java/util/concurrent/ThreadPoolExecutor <clinit> <init> addWorker advanceRunState afterExecute beforeExecute checkShutdownAccess compareAndIncrementWorkerCount ctlOf decrementWorkerCount execute getTask getThreadFactory interruptIdleWorkers isRunning onShutdown processWorkerExit runStateAtLeast runStateLessThan runWorker shutdown terminated tryTerminate workerCountOf
java/util/concurrent/ThreadPoolExecutor$AbortPolicy <init>
java/util/concurrent/ThreadPoolExecutor$Worker <init> lock run tryAcquire tryLock tryRelease unlock
java/util/concurrent/TimeUnit $values <clinit> <init> toMillis toNanos
java/util/concurrent/atomic/AtomicBoolean <clinit> <init> set
java/util/concurrent/atomic/AtomicInteger <clinit> <init> addAndGet compareAndSet get getAndAdd getAndIncrement incrementAndGet set
java/util/concurrent/atomic/AtomicLong <clinit> <init> addAndGet compareAndSet decrementAndGet get getAndAdd getAndIncrement incrementAndGet
java/util/concurrent/atomic/AtomicReference <clinit> <init> compareAndSet get set
java/util/concurrent/atomic/AtomicReferenceArray <clinit> <init> set
java/util/concurrent/locks/AbstractOwnableSynchronizer <init> getExclusiveOwnerThread setExclusiveOwnerThread
java/util/concurrent/locks/AbstractQueuedSynchronizer <clinit> <init> acquire acquireShared casTail compareAndSetState getState release releaseShared setState signalNext tryInitializeHead
java/util/concurrent/locks/AbstractQueuedSynchronizer$ConditionNode <init> block isReleasable
java/util/concurrent/locks/AbstractQueuedSynchronizer$ConditionObject <init> await canReacquire enableWait signal signalAll unlinkCancelledWaiters
java/util/concurrent/locks/AbstractQueuedSynchronizer$ExclusiveNode <init>
java/util/concurrent/locks/AbstractQueuedSynchronizer$Node <clinit> <init> clearStatus getAndUnsetStatus setPrevRelaxed setStatusRelaxed
java/util/concurrent/locks/LockSupport <clinit> park parkNanos setBlocker setCurrentBlocker unpark
java/util/concurrent/locks/ReentrantLock <init> lock lockInterruptibly newCondition tryLock unlock
java/util/concurrent/locks/ReentrantLock$NonfairSync <init> initialTryLock tryAcquire
java/util/concurrent/locks/ReentrantLock$Sync <init> isHeldExclusively lock lockInterruptibly newCondition tryLock tryRelease
java/util/concurrent/locks/ReentrantReadWriteLock <init> readLock writeLock
java/util/concurrent/locks/ReentrantReadWriteLock$ReadLock <init> lock unlock
java/util/concurrent/locks/ReentrantReadWriteLock$Sync <init> exclusiveCount isHeldExclusively sharedCount tryAcquire tryAcquireShared tryRelease tryReleaseShared
java/util/concurrent/locks/ReentrantReadWriteLock$Sync$ThreadLocalHoldCounter <init>
java/util/concurrent/locks/ReentrantReadWriteLock$WriteLock <init> lock unlock
java/util/function/Predicate lambda$negate$1 negate
java/util/jar/Attributes <init> get getValue put putValue read
java/util/jar/Attributes$Name <clinit> <init> addName hash hashCode of
java/util/jar/JarEntry <init>
java/util/jar/JarFile <clinit> <init> baseVersion checkForSpecialAttributes entryFor getBytes getEntry getInputStream getJarEntry getManEntry getManifest getManifestFromReference hasClassPathAttribute isMultiRelease match maybeInstantiateVerifier runtimeVersion
java/util/jar/JarFile$JarFileEntry <init> getName
java/util/jar/JarVerifier <clinit> <init>
java/util/jar/JavaUtilJarAccessImpl <init> entryFor jarFileHasClassPathAttribute
java/util/jar/Manifest <init> getAttributes getEntries getMainAttributes read
java/util/jar/Manifest$FastInputStream <init> fill peek readLine
java/util/regex/ASCII <clinit> getType isAlpha isAscii isDigit isSpace isType
java/util/regex/CharPredicates ASCII_DIGIT ASCII_SPACE forProperty lambda$ASCII_DIGIT$18 lambda$ASCII_SPACE$20
java/util/regex/Matcher <init> appendExpandedReplacement appendReplacement appendTail end find getSubSequence getTextLength group groupCount match matches replaceAll reset search start
java/util/regex/Pattern <clinit> <init> DOT Range RemoveQEQuoting Single accept append atom bitsOrSingle clazz closure compile createGroup curly escape expr family group0 has inRange isSupplementary lambda$DOT$4 lambda$Range$10 lambda$Single$7 mark matcher matches newCharProperty newSlice next nextEscaped peek qtype range read sequence single skip split unread
java/util/regex/Pattern$Begin <init>
java/util/regex/Pattern$BitClass <clinit> <init> add is
java/util/regex/Pattern$BmpCharPredicate lambda$union$2 union
java/util/regex/Pattern$BmpCharProperty <init> match
java/util/regex/Pattern$BmpCharPropertyGreedy <init> match
java/util/regex/Pattern$BnM <init> optimize
java/util/regex/Pattern$Branch <init> add match study
java/util/regex/Pattern$BranchConn <init> match study
java/util/regex/Pattern$CharPredicate lambda$negate$3 negate
java/util/regex/Pattern$CharProperty <init> match study
java/util/regex/Pattern$CharPropertyGreedy <init> match study
java/util/regex/Pattern$Curly <init> match study
java/util/regex/Pattern$Dollar <init> match study
java/util/regex/Pattern$GroupHead <init> match
java/util/regex/Pattern$GroupTail <init> match
java/util/regex/Pattern$LastNode <init> match
java/util/regex/Pattern$Node <init> match study
java/util/regex/Pattern$Qtype $values <clinit> <init>
java/util/regex/Pattern$Ques <init> study
java/util/regex/Pattern$Slice <init> match
java/util/regex/Pattern$SliceNode <init> study
java/util/regex/Pattern$Start <init> match
java/util/regex/Pattern$StartS <init> match
java/util/regex/Pattern$TreeInfo <init> reset
java/util/spi/CalendarDataProvider <init>
java/util/spi/LocaleServiceProvider <init> checkPermission isSupportedLocale
java/util/stream/AbstractPipeline <clinit> <init> close copyInto copyIntoWithCancel evaluate evaluateToArrayNode exactOutputSizeIfKnown getStreamAndOpFlags isParallel lambda$spliterator$0 onClose sequential sourceSpliterator sourceStageSpliterator spliterator wrapAndCopyInto wrapSink
java/util/stream/AbstractSpinedBuffer <init> chunkSize count
java/util/stream/Collector$Characteristics $values <clinit> <init> values
java/util/stream/Collectors <clinit> castingIdentity joining lambda$joining$11 toCollection toList toSet
java/util/stream/Collectors$CollectorImpl <init> accumulator characteristics combiner finisher supplier
java/util/stream/FindOps makeInt makeRef
java/util/stream/FindOps$FindOp <init> evaluateSequential getOpFlags
java/util/stream/FindOps$FindSink <init> accept cancellationRequested
java/util/stream/FindOps$FindSink$OfInt <clinit> <init> accept get
java/util/stream/FindOps$FindSink$OfRef <clinit> <init> get
java/util/stream/ForEachOps makeRef
java/util/stream/ForEachOps$ForEachOp <init> evaluateSequential get getOpFlags
java/util/stream/ForEachOps$ForEachOp$OfRef <init> evaluateSequential
java/util/stream/IntPipeline <init> adapt filter findFirst forEachWithCancel
java/util/stream/IntPipeline$10 <init> opWrapSink
java/util/stream/IntPipeline$10$1 <init> accept begin
java/util/stream/IntPipeline$Head <init>
java/util/stream/IntPipeline$StatelessOp <clinit> <init> opIsStateful
java/util/stream/MatchOps lambda$makeRef$0 makeRef
java/util/stream/MatchOps$1MatchSink <init> accept
java/util/stream/MatchOps$BooleanTerminalSink <init> cancellationRequested getAndClearState
java/util/stream/MatchOps$MatchKind $values <clinit> <init>
java/util/stream/MatchOps$MatchOp <init> evaluateSequential getOpFlags
java/util/stream/Node getChildCount
java/util/stream/Nodes <clinit> builder flatten
java/util/stream/Nodes$ArrayNode <init> asArray
java/util/stream/Nodes$EmptyNode <init>
java/util/stream/Nodes$EmptyNode$OfDouble <init>
java/util/stream/Nodes$EmptyNode$OfInt <init>
java/util/stream/Nodes$EmptyNode$OfLong <init>
java/util/stream/Nodes$EmptyNode$OfRef <init>
java/util/stream/Nodes$FixedNodeBuilder <clinit> <init> accept begin build end
java/util/stream/Nodes$SpinedNodeBuilder <clinit> <init> accept asArray begin build copyInto end
java/util/stream/PipelineHelper <init>
java/util/stream/ReduceOps makeRef makeRefCounting
java/util/stream/ReduceOps$1 <init> makeSink
java/util/stream/ReduceOps$1ReducingSink <init> accept begin
java/util/stream/ReduceOps$2 <init> makeSink
java/util/stream/ReduceOps$2ReducingSink <init> accept begin get
java/util/stream/ReduceOps$3 <init> getOpFlags makeSink
java/util/stream/ReduceOps$3ReducingSink <init> accept begin
java/util/stream/ReduceOps$5 <init> evaluateSequential getOpFlags makeSink
java/util/stream/ReduceOps$Box <init> get
java/util/stream/ReduceOps$CountingSink <init> begin get
java/util/stream/ReduceOps$CountingSink$OfRef <init> accept get
java/util/stream/ReduceOps$ReduceOp <init> evaluateSequential
java/util/stream/ReferencePipeline <init> anyMatch collect count filter findFirst flatMap forEach forEachWithCancel iterator lambda$toArray$0 makeNodeBuilder map reduce sorted toArray toList wrap
java/util/stream/ReferencePipeline$2 <init> opWrapSink
java/util/stream/ReferencePipeline$2$1 <init> accept begin
java/util/stream/ReferencePipeline$3 <init> opWrapSink
java/util/stream/ReferencePipeline$3$1 <init> accept
java/util/stream/ReferencePipeline$7 <init> opWrapSink
java/util/stream/ReferencePipeline$7$1 <init> accept begin cancellationRequested
java/util/stream/ReferencePipeline$Head <init> forEach
java/util/stream/ReferencePipeline$StatefulOp <clinit> <init> opIsStateful
java/util/stream/ReferencePipeline$StatelessOp <clinit> <init> opIsStateful
java/util/stream/Sink begin cancellationRequested end
java/util/stream/Sink$ChainedInt <init> cancellationRequested end
java/util/stream/Sink$ChainedReference <init> begin cancellationRequested end
java/util/stream/SortedOps makeRef
java/util/stream/SortedOps$AbstractRefSortingSink <init>
java/util/stream/SortedOps$OfRef <init> opWrapSink
java/util/stream/SortedOps$SizedRefSortingSink <init> accept begin end
java/util/stream/SpinedBuffer <init> accept asArray capacity clear copyInto ensureCapacity get increaseCapacity inflateSpine
java/util/stream/Stream of
java/util/stream/StreamOpFlag $values <clinit> <init> combineOpFlags createFlagMask createMask fromCharacteristics getMask isKnown set values
java/util/stream/StreamOpFlag$MaskBuilder <init> build clear mask set setAndClear
java/util/stream/StreamOpFlag$Type $values <clinit> <init> values
java/util/stream/StreamShape $values <clinit> <init>
java/util/stream/StreamSpliterators$AbstractWrappingSpliterator <init> doAdvance fillBuffer init
java/util/stream/StreamSpliterators$WrappingSpliterator <init> initPartialTraversalState lambda$initPartialTraversalState$0 tryAdvance
java/util/stream/StreamSupport intStream stream
java/util/stream/TerminalOp getOpFlags
java/util/zip/CRC32 <clinit> <init> getValue reset update updateBytes updateBytesCheck
java/util/zip/Checksum <clinit>
java/util/zip/Checksum$1 <clinit>
java/util/zip/Deflater <clinit> <init> deflate end ensureOpen finish finished getBytesRead needsInput setInput
java/util/zip/Deflater$DeflaterZStreamRef <init> address clean run
java/util/zip/DeflaterOutputStream <init> close deflate flush write
java/util/zip/Inflater <clinit> <init> end ensureOpen finished getBytesWritten inflate needsDictionary needsInput reset setInput
java/util/zip/Inflater$InflaterZStreamRef <init> address clean run
java/util/zip/InflaterInputStream <init> close ensureOpen read
java/util/zip/ZipCoder <clinit> <init> get hash
java/util/zip/ZipCoder$UTF8ZipCoder <init> checkedHash hasTrailingSlash isUTF8 toString
java/util/zip/ZipEntry <init> getSize
java/util/zip/ZipFile <clinit> <init> ensureOpen ensureOpenOrZipException getDisableZip64ExtraFieldValidation getEntry getEntryName getInputStream getManifestName getManifestNum getName getZipEntry
java/util/zip/ZipFile$1 <init> getManifestName getManifestNum
java/util/zip/ZipFile$CleanableResource <init> getInflater releaseInflater
java/util/zip/ZipFile$InflaterCleanupAction <init> run
java/util/zip/ZipFile$Source <clinit> <init> checkAndAddEntry checkExtraFields findEND get getEntryHash getEntryNext getEntryPos getMetaVersion initCEN isManifestName isMetaName isSignatureRelated nextEntryPos readAt readFullyAt zipCoderForPos
java/util/zip/ZipFile$Source$End <init>
java/util/zip/ZipFile$Source$Key <init> equals hashCode
java/util/zip/ZipFile$ZipFileInflaterInputStream <init> available close fill
java/util/zip/ZipFile$ZipFileInputStream <init> close initDataOffset read size
java/util/zip/ZipUtils <clinit> CENATX_PERMS CENCOM CENCRC CENEXT CENFLG CENHOW CENLEN CENNAM CENOFF CENSIG CENSIZ CENTIM CENVEM_FA CH ENDCOM ENDOFF ENDSIZ ENDTOT GETSIG LG LOCEXT LOCNAM LOCSIG SH get16 getBufferArray getBufferOffset loadLibrary
jdk/internal/access/SharedSecrets <clinit> ensureClassInitialized getJavaIOFileDescriptorAccess getJavaLangAccess getJavaLangModuleAccess getJavaLangReflectAccess getJavaNetURLAccess getJavaNetUriAccess getJavaNioAccess getJavaUtilCollectionAccess getJavaUtilResourceBundleAccess getJavaUtilZipFileAccess javaUtilJarAccess setJavaIOFileDescriptorAccess setJavaIOFilePermissionAccess setJavaIORandomAccessFileAccess setJavaLangAccess setJavaLangInvokeAccess setJavaLangModuleAccess setJavaLangRefAccess setJavaLangReflectAccess setJavaNetURLAccess setJavaNetUriAccess setJavaNioAccess setJavaObjectInputFilterAccess setJavaObjectInputStreamAccess setJavaObjectInputStreamReadString setJavaSecurityAccess setJavaSecurityPropertiesAccess setJavaUtilCollectionAccess setJavaUtilJarAccess setJavaUtilResourceBundleAccess setJavaUtilZipFileAccess
jdk/internal/event/DeserializationEvent <init>
jdk/internal/event/Event <init> isEnabled shouldCommit
jdk/internal/event/SecurityProviderServiceEvent <clinit> <init> isTurnedOn
jdk/internal/jimage/BasicImageReader <clinit> <init> findLocation getAttributes getBufferBytes getByteOrder getImagePath getLocation getLocationIndex getResource getResourceBuffer getString getStrings intBuffer isSystemProperty match readBuffer readHeader slice verifyLocation
jdk/internal/jimage/BasicImageReader$1 <init> run
jdk/internal/jimage/ImageBufferCache <clinit> getCapacity newCacheEntry releaseBuffer
jdk/internal/jimage/ImageBufferCache$1 <init> initialValue
jdk/internal/jimage/ImageBufferCache$2 <init> compare
jdk/internal/jimage/ImageHeader <init> getHeaderSize getIndexSize getLocationsOffset getLocationsSize getMagic getMajorVersion getMinorVersion getOffsetsOffset getOffsetsSize getRedirectOffset getRedirectSize getStringsOffset getStringsSize getTableLength readFrom
jdk/internal/jimage/ImageLocation <init> buildName decompress getAttribute getAttributeString getBase getCompressedSize getContentOffset getExtension getExtensionOffset getFullName getModule getModuleOffset getParent getParentOffset getStrings getUncompressedSize readFrom readValue verify verifyName
jdk/internal/jimage/ImageReader <init> ensureOpen findLocation findNode getResource getRootDirectory open requireOpen verifyLocation
jdk/internal/jimage/ImageReader$Directory <init> addChild create getChildren isDirectory
jdk/internal/jimage/ImageReader$LinkNode <init> create isCompleted isLink resolveLink
jdk/internal/jimage/ImageReader$Node <init> getFileAttributes getName getNameString isCompleted isDirectory isLink resolveLink setCompleted setIsModulesDir setIsPackagesDir setIsRootDir
jdk/internal/jimage/ImageReader$Resource <init> create getLocation isCompleted isResource
jdk/internal/jimage/ImageReader$SharedImageReader <clinit> <init> buildNode buildRootDirectory findNode getBaseExt getResource getRootDirectory handleModulesSubTree handlePackages imageFileAttributes lambda$handleModulesSubTree$1 makeDirectories makeDirectory newDirectory newLinkNode newResource open visitLocation visitPackageLocation
jdk/internal/jimage/ImageReaderFactory <clinit> get getImageReader
jdk/internal/jimage/ImageReaderFactory$1 <init> apply
jdk/internal/jimage/ImageStringsReader <init> charsFromByteBuffer charsFromByteBufferLength get hashCode match stringFromByteBuffer stringFromByteBufferMatches unmaskedHashCode
jdk/internal/jimage/NativeImageBuffer <clinit>
jdk/internal/jimage/NativeImageBuffer$1 <init> run
jdk/internal/jimage/decompressor/Decompressor <init>
jdk/internal/jrtfs/JrtDirectoryStream <init> close iterator
jdk/internal/jrtfs/JrtDirectoryStream$1 <init> hasNext next
jdk/internal/jrtfs/JrtFileAttributes <init> isDirectory isRegularFile isSymbolicLink
jdk/internal/jrtfs/JrtFileSystem <clinit> <init> checkNode ensureOpen followLinks getFileAttributes getFileContent getPath getSeparator isDirectory isLink isOpen iteratorOf lambda$iteratorOf$2 lambda$iteratorOf$3 lookup newInputStream provider resolveLink
jdk/internal/jrtfs/JrtFileSystemProvider <init> checkAccess checkPermission checkUri getFileSystem getScheme getTheFileSystem newDirectoryStream newInputStream readAttributes readSymbolicLink toJrtPath
jdk/internal/jrtfs/JrtPath <clinit> <init> checkAccess checkPath getAttributes getFileName getFileSystem getResolved getResolvedPath highMask isAbsolute lowMask newDirectoryStream newInputStream normalize readSymbolicLink resolve toString
jdk/internal/jrtfs/SystemImage <clinit> <init> findHome open
jdk/internal/jrtfs/SystemImage$1 <init> findNode getResource
jdk/internal/jrtfs/SystemImage$2 <init> run
jdk/internal/loader/AbstractClassLoaderValue <clinit> <init> computeIfAbsent extractValue get map putIfAbsent sub
jdk/internal/loader/AbstractClassLoaderValue$Memoizer <init> get
jdk/internal/loader/AbstractClassLoaderValue$Sub <init> equals hashCode key parent
jdk/internal/loader/ArchivedClassLoaders <clinit> <init> archive get
jdk/internal/loader/BootLoader <clinit> findResource findResources getClassLoaderValueMap getNativeLibraries getServicesCatalog loadClass loadClassOrNull loadLibrary loadModule
jdk/internal/loader/BuiltinClassLoader <clinit> <init> checkURL defineClass findClass findClassInModuleOrNull findClassOnClassPathOrNull findLoadedModule findMiscResource findResource findResourceAsStream findResourceOnClassPath findResources findResourcesOnClassPath getPermissions hasClassPath loadClass loadClassOrNull loadModule moduleReaderFor packageToModule
jdk/internal/loader/BuiltinClassLoader$1 <init> hasMoreElements hasNext nextElement
jdk/internal/loader/BuiltinClassLoader$2 <init> run
jdk/internal/loader/BuiltinClassLoader$5 <init> apply
jdk/internal/loader/BuiltinClassLoader$LoadedModule <init> codeSourceURL createURL loader mref name
jdk/internal/loader/ClassLoaderHelper loadLibraryOnlyIfPresent parsePath
jdk/internal/loader/ClassLoaderValue <init>
jdk/internal/loader/ClassLoaders <clinit> appClassLoader bootLoader platformClassLoader
jdk/internal/loader/ClassLoaders$AppClassLoader <clinit> <init> getPermissions loadClass
jdk/internal/loader/ClassLoaders$BootClassLoader <init> loadClassOrNull
jdk/internal/loader/ClassLoaders$PlatformClassLoader <clinit> <init>
jdk/internal/loader/FileURLMapper <init> exists getPath
jdk/internal/loader/NativeLibraries <clinit> <init> find findFromPaths getFromClass jniNativeLibraries loadLibrary
jdk/internal/loader/NativeLibraries$1 <init> run
jdk/internal/loader/NativeLibraries$LibraryPaths <clinit>
jdk/internal/loader/NativeLibraries$NativeLibraryImpl <clinit> <init> find open throwExceptionIfFail
jdk/internal/loader/Resource <init>
jdk/internal/loader/URLClassPath <clinit> <init> check checkURL findResource findResources getLoader getResource push toFileURL
jdk/internal/loader/URLClassPath$1 <init> hasMoreElements next
jdk/internal/loader/URLClassPath$3 <init> run
jdk/internal/loader/URLClassPath$FileLoader <init> findResource getResource
jdk/internal/loader/URLClassPath$JarLoader <clinit> <init> checkJar checkResource ensureOpen findResource getClassPath getJarFile getResource isOptimizable parseClassPath tryResolve tryResolveFile
jdk/internal/loader/URLClassPath$JarLoader$1 <init> run
jdk/internal/loader/URLClassPath$JarLoader$2 <init> getURL
jdk/internal/loader/URLClassPath$Loader <init> getBaseURL getClassPath
jdk/internal/logger/AbstractLoggerWrapper <init> log
jdk/internal/logger/BootstrapLogger <clinit> createSurrogateLogger getLogger isBooted useLazyLoggers useSurrogateLoggers
jdk/internal/logger/BootstrapLogger$DetectBackend <clinit>
jdk/internal/logger/BootstrapLogger$DetectBackend$1 <init> run
jdk/internal/logger/BootstrapLogger$LoggingBackend $values <clinit> <init>
jdk/internal/logger/BootstrapLogger$RedirectedLoggers <clinit> <init> apply get
jdk/internal/logger/DefaultLoggerFinder <clinit> isSystem
jdk/internal/logger/DefaultLoggerFinder$1 <init> run
jdk/internal/logger/LazyLoggers <clinit> getLazyLogger getLogger
jdk/internal/logger/LazyLoggers$1 <init>
jdk/internal/logger/LazyLoggers$JdkLazyLogger <init>
jdk/internal/logger/LazyLoggers$LazyLoggerAccessor <clinit> <init> getLoggerName makeAccessor setWrappedIfNotSet wrapped
jdk/internal/logger/LazyLoggers$LazyLoggerFactories <init>
jdk/internal/logger/LazyLoggers$LazyLoggerWrapper <init> wrapped
jdk/internal/logger/SimpleConsoleLogger <clinit> <init> effectiveLevel getDefaultLevel isLoggable log
jdk/internal/logger/SurrogateLogger <clinit> <init> defaultPlatformLevel makeSurrogateLogger
jdk/internal/math/FDBigInteger <clinit> <init> addAndCmp big5pow cmp getNormalizationBias leftShift makeImmutable mult multAndCarryBy10 multBy10 multDiffMe quoRemIteration size trimLeadingZeros valueOfMulPow52 valueOfPow52
jdk/internal/math/FloatingDecimal <clinit> appendTo getBinaryToASCIIBuffer getBinaryToASCIIConverter parseDouble readJavaFormatString toJavaFormatString
jdk/internal/math/FloatingDecimal$1 <init> initialValue
jdk/internal/math/FloatingDecimal$ASCIIToBinaryBuffer <clinit> <init> doubleValue
jdk/internal/math/FloatingDecimal$BinaryToASCIIBuffer <clinit> <init> appendTo developLongDigits dtoa estimateDecExp getChars roundup setSign toJavaFormatString
jdk/internal/math/FloatingDecimal$ExceptionalBinaryToASCIIBuffer <clinit> <init>
jdk/internal/math/FloatingDecimal$PreparedASCIIToBinaryBuffer <init>
jdk/internal/misc/CDS <clinit> isDumpingClassList
jdk/internal/misc/ExtendedMapMode <clinit> lambda$static$0 newMapMode
jdk/internal/misc/InnocuousThread <clinit> <init> createThread eraseThreadLocals newSystemThread run
jdk/internal/misc/OSEnvironment initialize
jdk/internal/misc/ScopedMemoryAccess <clinit> <init> copyMemory copyMemoryInternal getByte getByteInternal getInt getIntInternal getIntUnaligned getIntUnalignedInternal getLong getLongInternal getScopedMemoryAccess getShortUnaligned getShortUnalignedInternal putLong putLongInternal
jdk/internal/misc/Signal <clinit> <init> handle hashCode
jdk/internal/misc/Signal$Handler <clinit>
jdk/internal/misc/Signal$NativeHandler <init>
jdk/internal/misc/TerminatingThreadLocal <clinit> <init> _threadTerminated register set threadTerminated
jdk/internal/misc/TerminatingThreadLocal$1 <init> initialValue
jdk/internal/misc/Unsafe <clinit> <init> alignToHeapWordSize allocateMemory allocateMemoryChecks allocateUninitializedArray allocateUninitializedArray0 arrayBaseOffset arrayIndexScale bool2byte checkNativeAddress checkOffset checkPointer checkPrimitiveArray checkPrimitivePointer checkSize compareAndExchangeByte compareAndSetBoolean compareAndSetByte convEndian copyMemory copyMemoryChecks ensureClassInitialized freeMemory freeMemoryChecks getAndAddInt getAndAddLong getAndBitwiseAndInt getAndSetReference getIntUnaligned getLongUnaligned getReferenceAcquire getShortUnaligned getUnsafe isBigEndian makeInt makeLong makeShort objectFieldOffset pageSize pickPos putByte putIntOpaque putIntRelease putIntUnaligned putReferenceOpaque putReferenceRelease setMemory setMemoryChecks shouldBeInitialized staticFieldBase staticFieldOffset toUnsignedInt toUnsignedLong unalignedAccess weakCompareAndSetInt weakCompareAndSetLong weakCompareAndSetReference
jdk/internal/misc/UnsafeConstants <clinit>
jdk/internal/misc/VM <clinit> getSavedProperty initLevel initializeOSEnvironment isBooted isDirectMemoryPageAligned isModuleSystemInited isShutdown isSystemDomainLoader latestUserDefinedLoader maxDirectMemory saveProperties shutdown toThreadState
jdk/internal/module/ArchivedBootLayer <clinit> <init> archive get
jdk/internal/module/ArchivedModuleGraph <clinit> <init> archive get
jdk/internal/module/Builder <clinit> <init> build exports modifiers newExports newOpens newProvides newRequires opens packages provides requires uses version
jdk/internal/module/Checks <clinit> isJavaIdentifier isPackageName isTypeName requireModuleName requirePackageName requireTypeName
jdk/internal/module/ModuleBootstrap <clinit> addEnableNativeAccess addExtraExportsAndOpens addExtraReads addModules boot boot2 decode decodeEnableNativeAccess finderFor getAndRemoveProperty initModulePatcher limitModules loadModules patcher
jdk/internal/module/ModuleBootstrap$Counters <clinit> add publish start
jdk/internal/module/ModuleHashes <init> hashes
jdk/internal/module/ModuleHashes$Builder <init> build hashForModule
jdk/internal/module/ModuleLoaderMap isBuiltinMapper mappingFunction
jdk/internal/module/ModuleLoaderMap$Mapper <clinit> <init> apply
jdk/internal/module/ModuleLoaderMap$Modules <clinit>
jdk/internal/module/ModulePatcher <clinit> <init> hasPatches patchIfNeeded
jdk/internal/module/ModuleReferenceImpl <init> equals hashCode moduleTarget open
jdk/internal/module/ModuleTarget <init> targetPlatform
jdk/internal/module/Modules <clinit> addExports addOpens addReads defineModule
jdk/internal/module/Resources canEncapsulate toPackageName
jdk/internal/module/ServicesCatalog <clinit> <init> addProviders create findServices getServicesCatalog getServicesCatalogOrNull register
jdk/internal/module/ServicesCatalog$ServiceProvider <init> module providerName
jdk/internal/module/SystemModuleFinders <clinit> generateNameToHash hashSupplier of systemModules toModuleReference
jdk/internal/module/SystemModuleFinders$2 <init> get
jdk/internal/module/SystemModuleFinders$3 <init>
jdk/internal/module/SystemModuleFinders$SystemImage <clinit> reader
jdk/internal/module/SystemModuleFinders$SystemModuleFinder <init> find
jdk/internal/module/SystemModuleFinders$SystemModuleReader <init> checkPermissionToConnect containsImageLocation find findImageLocation open read
jdk/internal/module/SystemModules$default <init> hasIncubatorModules hasSplitPackages moduleDescriptors moduleHashes moduleReads moduleResolutions moduleTargets
jdk/internal/module/SystemModulesMap defaultSystemModules
jdk/internal/org/objectweb/asm/AnnotationVisitor <init>
jdk/internal/org/objectweb/asm/AnnotationWriter <init> computeAnnotationsSize create putAnnotations visitEnd
jdk/internal/org/objectweb/asm/Attribute computeAttributesSize putAttributes
jdk/internal/org/objectweb/asm/ByteVector <init> enlarge put11 put12 put122 putByte putByteArray putInt putShort putUTF8
jdk/internal/org/objectweb/asm/ClassVisitor <init>
jdk/internal/org/objectweb/asm/ClassWriter <init> getCommonSuperClass toByteArray visit visitEnd visitField visitMethod visitSource
jdk/internal/org/objectweb/asm/Edge <init>
jdk/internal/org/objectweb/asm/FieldVisitor <init>
jdk/internal/org/objectweb/asm/FieldWriter <init> computeFieldInfoSize putFieldInfo visitAnnotation visitEnd
jdk/internal/org/objectweb/asm/Frame <init> accept addInitializedType execute getAbstractTypeFromDescriptor getAbstractTypeFromInternalName getConcreteOutputType getInputStackSize getLocal merge pop push putAbstractType setInputFrameFromDescriptor setLocal
jdk/internal/org/objectweb/asm/Handler <init> getExceptionTableLength getExceptionTableSize putExceptionTable
jdk/internal/org/objectweb/asm/Label <clinit> <init> addForwardReference getCanonicalInstance put resolve
jdk/internal/org/objectweb/asm/MethodVisitor <init>
jdk/internal/org/objectweb/asm/MethodWriter <clinit> <init> addSuccessorToCurrentBasicBlock computeAllFrames computeMethodInfoSize endCurrentBasicBlockWithNoSuccessor hasAsmInstructions hasFrames putAbstractTypes putFrame putMethodInfo visitAbstractType visitAnnotation visitCode visitEnd visitFieldInsn visitFrameEnd visitFrameStart visitInsn visitJumpInsn visitLabel visitLdcInsn visitMaxs visitMethodInsn visitParameter visitTryCatchBlock visitTypeInsn visitVarInsn
jdk/internal/org/objectweb/asm/Symbol <init> getArgumentsAndReturnSizes
jdk/internal/org/objectweb/asm/SymbolTable <init> addConstant addConstantClass addConstantFieldref addConstantMemberReference addConstantMethodref addConstantNameAndType addConstantString addConstantUtf8 addConstantUtf8Reference addMergedType addType addTypeInternal addUninitializedType computeBootstrapMethodsSize get getClassName getConstantPoolCount getConstantPoolLength getMajorVersion getType hash put putBootstrapMethods putConstantPool setMajorVersionAndClassName
jdk/internal/org/objectweb/asm/SymbolTable$Entry <init>
jdk/internal/org/objectweb/asm/Type <clinit> <init> appendDescriptor getArgumentTypes getArgumentsAndReturnSizes getDescriptor getInternalName getReturnTypeOffset getSort getType getTypeInternal
jdk/internal/perf/Perf <clinit> <init> getPerf
jdk/internal/perf/Perf$GetPerfAction <init> run
jdk/internal/perf/PerfCounter <clinit> <init> add addElapsedTimeFrom get getZipFileCount getZipFileOpenTime increment newPerfCounter
jdk/internal/perf/PerfCounter$CoreCounters <clinit>
jdk/internal/ref/Cleaner <clinit> <init> add clean create remove
jdk/internal/ref/CleanerFactory <clinit> cleaner
jdk/internal/ref/CleanerFactory$1 <init> newThread
jdk/internal/ref/CleanerImpl <clinit> <init> getCleanerImpl run setCleanerImplAccess start
jdk/internal/ref/CleanerImpl$CleanerCleanable <init>
jdk/internal/ref/CleanerImpl$PhantomCleanableRef <init> performCleanup
jdk/internal/ref/PhantomCleanable <init> clean clear insert isListEmpty remove
jdk/internal/reflect/AccessorGenerator <clinit> <init> add boxingMethodForPrimitiveType canWidenTo emitBoxingContantPoolEntries emitCommonConstantPoolEntries emitConstructor emitMethod emitWideningBytecodeForPrimitiveConversion getClassName indexForPrimitiveType internalize isPrimitive isStatic sub typeSizeInStackSlots unboxingMethodForPrimitiveType
jdk/internal/reflect/BootstrapConstructorAccessorImpl <init> newInstance
jdk/internal/reflect/ByteVectorFactory create
jdk/internal/reflect/ByteVectorImpl <init> add get getData getLength put resize trim
jdk/internal/reflect/ClassDefiner <clinit> defineClass
jdk/internal/reflect/ClassDefiner$1 <init> run
jdk/internal/reflect/ClassFileAssembler <init> append cpi decStack emitByte emitConstantPoolClass emitConstantPoolMethodref emitConstantPoolNameAndType emitConstantPoolUTF8 emitInt emitMagicAndVersion emitShort getLength getMaxLocals getMaxStack getStack incStack opc_aaload opc_aload_0 opc_aload_1 opc_aload_2 opc_aload_3 opc_areturn opc_arraylength opc_astore_2 opc_astore_3 opc_athrow opc_checkcast opc_dup opc_dup_x1 opc_f2d opc_goto opc_i2d opc_i2l opc_if_icmpeq opc_ifeq opc_ifnonnull opc_ifnull opc_instanceof opc_invokespecial opc_invokestatic opc_invokevirtual opc_l2d opc_new opc_return opc_sipush opc_swap setMaxLocals setStack
jdk/internal/reflect/ConstantPool <clinit> getDoubleAt getFloatAt getIntAt getLongAt getUTF8At
jdk/internal/reflect/ConstructorAccessorImpl <init>
jdk/internal/reflect/DelegatingClassLoader <init>
jdk/internal/reflect/DelegatingConstructorAccessorImpl <init> newInstance setDelegate
jdk/internal/reflect/DelegatingMethodAccessorImpl <init> invoke setDelegate
jdk/internal/reflect/FieldAccessorImpl <init>
jdk/internal/reflect/Label <init> add bind
jdk/internal/reflect/Label$PatchInfo <init>
jdk/internal/reflect/MagicAccessorImpl <init>
jdk/internal/reflect/MethodAccessorGenerator <init> buildInternalSignature emitInvoke generate generateConstructor generateMethod generateName generateSerializationConstructor isInterface numNonPrimitiveParameterTypes usesPrimitiveTypes
jdk/internal/reflect/MethodAccessorGenerator$1 <init> run
jdk/internal/reflect/MethodAccessorImpl <init>
jdk/internal/reflect/NativeConstructorAccessorImpl <clinit> <init> newInstance setParent
jdk/internal/reflect/NativeMethodAccessorImpl <clinit> <init> invoke setParent
jdk/internal/reflect/Reflection <clinit> filter filterFields filterMethods isCallerSensitive isSameClassPackage isSubclassOf registerFieldsToFilter registerFilter verifyMemberAccess verifyModuleAccess
jdk/internal/reflect/ReflectionFactory <clinit> <init> checkInitted copyConstructor copyField copyMethod generateConstructor getExecutableSharedParameterTypes getReflectionFactory inflationThreshold newConstructor newConstructorAccessor newConstructorForSerialization newFieldAccessor newInstance newMethodAccessor packageEquals setConstructorAccessor superHasAccessibleConstructor
jdk/internal/reflect/ReflectionFactory$GetReflectionFactoryAction <init> run
jdk/internal/reflect/UTF8 encode utf8Length
jdk/internal/reflect/UnsafeFieldAccessorFactory newFieldAccessor
jdk/internal/reflect/UnsafeFieldAccessorImpl <clinit> <init> ensureObj
jdk/internal/reflect/UnsafeObjectFieldAccessorImpl <init> get set
jdk/internal/reflect/UnsafeQualifiedStaticFieldAccessorImpl <init>
jdk/internal/reflect/UnsafeQualifiedStaticLongFieldAccessorImpl <init> getLong
jdk/internal/reflect/UnsafeQualifiedStaticObjectFieldAccessorImpl <init> get
jdk/internal/reflect/UnsafeStaticFieldAccessorImpl <clinit> <init>
jdk/internal/util/ArraysSupport <clinit> exactLog2 mismatch newLength vectorizedMismatch
jdk/internal/util/Preconditions checkFromIndexSize checkIndex outOfBoundsExceptionFormatter
jdk/internal/util/Preconditions$1 <init>
jdk/internal/util/StaticProperty <clinit> getProperty javaHome javaLibraryPath jdkSerialFilter jdkSerialFilterFactory sunBootLibraryPath userDir
jdk/internal/util/SystemProps <clinit> fillI18nProps initProperties put putIfAbsent
jdk/internal/util/SystemProps$Raw <init> cmdProperties propDefault
jdk/internal/util/jar/JarIndex <clinit> getJarIndex
jdk/internal/util/random/RandomSupport <clinit> mixMurmur64 secureRandomSeedRequested
jdk/nio/zipfs/ZipFileSystemProvider <init> getScheme
sun/invoke/util/BytecodeDescriptor unparse unparseMethod unparseSig
sun/invoke/util/ValueConversions <clinit> boxExact boxType capitalize convertPrimitive fromBoolean intToLong newWrapperCaches unbox unboxExact unboxType unboxWiden widenSubword
sun/invoke/util/ValueConversions$1 <clinit>
sun/invoke/util/ValueConversions$WrapperCache <init> get put
sun/invoke/util/VerifyAccess <clinit> getClassModifiers isClassAccessible isMemberAccessible isModuleAccessible isSamePackage isTypeVisible
sun/invoke/util/VerifyType <clinit> isNullConversion isNullReferenceConversion isNullType
sun/invoke/util/Wrapper $values <clinit> <init> basicTypeChar basicTypeString convert findPrimitiveType findWrapperType forBasicType forPrimitiveType forceType hashChar hashPrim hashWrap isConvertibleFrom isDoubleWord isIntegral isNumeric isSingleWord isSubwordOrInt isWrapperType primitiveType stackSlots values wrapperSimpleName wrapperType zero
sun/invoke/util/Wrapper$1 <clinit>
sun/invoke/util/Wrapper$Format <clinit> floating format other signed unsigned
sun/net/util/IPAddressUtil <clinit> checkExternalForm checkHostString digit parseAsciiDigit parseAsciiHexDigit scan
sun/net/util/URLUtil urlNoFragString
sun/net/www/MessageHeader <init> grow
sun/net/www/ParseUtil <clinit> decode encodePath fileToEncodedURL firstEncodeIndex match
sun/net/www/URLConnection <clinit> <init>
sun/net/www/protocol/file/FileURLConnection <clinit> <init> closeInputStream
sun/net/www/protocol/file/Handler <init> createFileURLConnection openConnection parseURL
sun/net/www/protocol/jar/Handler <init> canonicalizeString checkNestedProtocol indexOfBangSlash openConnection parseContextSpec parseURL
sun/net/www/protocol/jar/JarFileFactory <clinit> <init> cacheIfAbsent getCachedJarFile getConnection getInstance getOrCreate urlKey
sun/net/www/protocol/jar/JarURLConnection <clinit> <init> access$000 connect getInputStream getUseCaches
sun/net/www/protocol/jar/JarURLConnection$JarURLInputStream <init> close
sun/net/www/protocol/jar/URLJarFile <clinit> <init> getEntry getJarFile isFileURL
sun/net/www/protocol/jar/URLJarFile$URLJarFileEntry <init>
sun/net/www/protocol/jrt/Handler <init> openConnection
sun/net/www/protocol/jrt/JavaRuntimeURLConnection <clinit> <init> connect findResource getInputStream toJrtURL
sun/net/www/protocol/jrt/JavaRuntimeURLConnection$1 <init> getInputStream
sun/nio/ch/ChannelInputStream <init> available close read
sun/nio/ch/FileChannelImpl <clinit> <init> beginBlocking checkMode endBlocking ensureOpen implCloseChannel isSync map mapInternal open position read setUninterruptible size toProt write
sun/nio/ch/FileChannelImpl$Closer <init> run
sun/nio/ch/FileChannelImpl$DefaultUnmapper <init> incrementStats
sun/nio/ch/FileChannelImpl$Unmapper <clinit> <init>
sun/nio/ch/FileDispatcher <init>
sun/nio/ch/FileDispatcherImpl <clinit> <init> duplicateForMapping read seek size write
sun/nio/ch/IOStatus checkAll normalize
sun/nio/ch/IOUtil <clinit> acquireScope bufferAddress load read readIntoNativeBuffer releaseScope write writeFromNativeBuffer
sun/nio/ch/NativeDispatcher <init>
sun/nio/ch/NativeThread <clinit> supportPendingSignals
sun/nio/ch/NativeThreadSet <clinit> <init> add remove signalAndWait
sun/nio/ch/Util <clinit> free getMaxCachedBufferSize getTemporaryDirectBuffer initDBBRConstructor isBufferTooLarge newMappedByteBufferR offerFirstTemporaryDirectBuffer
sun/nio/ch/Util$1 <init> initialValue threadTerminated
sun/nio/ch/Util$4 <init> run
sun/nio/ch/Util$BufferCache <clinit> <init> get isEmpty next offerFirst removeFirst
sun/nio/cs/ISO_8859_1 <clinit> <init>
sun/nio/cs/StandardCharsets <clinit> <init> aliases_ISO_8859_1 aliases_US_ASCII aliases_UTF_16 aliases_UTF_16BE aliases_UTF_16LE aliases_UTF_8 charsetForName lookup
sun/nio/cs/StreamDecoder <clinit> <init> close ensureOpen forInputStreamReader implClose implRead implReady inReady read readBytes ready
sun/nio/cs/StreamEncoder <clinit> <init> ensureOpen flush flushBuffer forOutputStreamWriter implFlush implFlushBuffer implWrite isOpen write writeBytes
sun/nio/cs/US_ASCII <clinit> <init>
sun/nio/cs/UTF_16 <init>
sun/nio/cs/UTF_16BE <init>
sun/nio/cs/UTF_16LE <init>
sun/nio/cs/UTF_8 <clinit> <init> newDecoder newEncoder updatePositions
sun/nio/cs/UTF_8$Decoder <clinit> <init> decodeArrayLoop decodeLoop xflow
sun/nio/cs/UTF_8$Encoder <init> encodeArrayLoop encodeLoop isLegalReplacement
sun/nio/cs/Unicode <init>
sun/nio/fs/AbstractBasicFileAttributeView <clinit> <init>
sun/nio/fs/AbstractFileSystemProvider <init>
sun/nio/fs/DefaultFileSystemProvider <clinit> instance theFileSystem
sun/nio/fs/LinuxFileSystem <init>
sun/nio/fs/LinuxFileSystemProvider <init> getFileAttributeView newFileSystem readAttributes
sun/nio/fs/NativeBuffer <clinit> <init> address free owner release setOwner size
sun/nio/fs/NativeBuffer$Deallocator <init> run
sun/nio/fs/NativeBuffers <clinit> allocNativeBuffer copyCStringToNativeBuffer getNativeBufferFromCache releaseNativeBuffer
sun/nio/fs/NativeBuffers$1 <init> threadTerminated
sun/nio/fs/UnixChannelFactory <clinit> newFileChannel open
sun/nio/fs/UnixChannelFactory$1 <clinit>
sun/nio/fs/UnixChannelFactory$Flags <init> toFlags
sun/nio/fs/UnixException <init> errno fillInStackTrace
sun/nio/fs/UnixFileAttributeViews createBasicView
sun/nio/fs/UnixFileAttributeViews$Basic <init> readAttributes
sun/nio/fs/UnixFileAttributes <init> asBasicFileAttributes fileKey get isDirectory lastModifiedTime toFileTime
sun/nio/fs/UnixFileAttributes$UnixAsBasicFileAttributes <init> fileKey lastModifiedTime wrap
sun/nio/fs/UnixFileKey <init> equals
sun/nio/fs/UnixFileModeAttribute toUnixMode
sun/nio/fs/UnixFileSystem <init> getPath needToResolveAgainstDefaultDirectory normalizeJavaPath normalizeNativePath provider
sun/nio/fs/UnixFileSystemProvider <clinit> <init> checkPath checkUri exists getFileAttributeView getFileSystem getScheme implDelete isRegularFile newByteChannel newFileChannel readAttributes theFileSystem
sun/nio/fs/UnixNativeDispatcher <clinit> copyToNativeBuffer exists lstat open realpath stat
sun/nio/fs/UnixPath <clinit> <init> asByteArray checkDelete checkNotNul checkRead compareTo encode endsWith equals getByteArrayForSysCalls getFileName getFileSystem getNameCount getParent getRoot hashCode initOffsets isAbsolute isEmpty normalize normalizeAndCheck resolve toAbsolutePath toRealPath toString toUnixPath toUri
sun/nio/fs/UnixUriUtils <clinit> highMask lowMask match toUri
sun/nio/fs/Util <clinit> followLinks jnuEncoding newSet toBytes toString
sun/reflect/annotation/AnnotationInvocationHandler <clinit> <init> cloneArray invoke
sun/reflect/annotation/AnnotationParser <clinit> annotationForMap contains parseAnnotation parseAnnotation2 parseAnnotations parseAnnotations2 parseArray parseArrayElements parseClassValue parseConst parseEnumValue parseMemberValue parseParameterAnnotations parseParameterAnnotations2 parseSelectAnnotations parseSig parseStringArray skipAnnotation skipArray skipMemberValue toArray toClass
sun/reflect/annotation/AnnotationParser$1 <init> run
sun/reflect/annotation/AnnotationType <clinit> <init> getInstance invocationHandlerReturnType isInherited memberDefaults memberTypes retention
sun/reflect/annotation/AnnotationType$1 <init> run
sun/reflect/generics/factory/CoreReflectionFactory <clinit> <init> findTypeVariable getDecl getDeclsLoader getScope make makeArrayType makeInt makeNamedType makeParameterizedType makeTypeVariable makeVoid makeWildcard
sun/reflect/generics/parser/SignatureParser <clinit> <init> advance current init make mark markToCurrent parseArrayTypeSignature parseBaseType parseBounds parseClassSig parseClassSignature parseClassTypeSignature parseClassTypeSignatureSuffix parseFieldTypeSignature parseFormalParameters parseFormalTypeParameter parseFormalTypeParameters parseIdentifier parseMethodSig parseMethodTypeSignature parsePackageNameAndSimpleClassTypeSignature parseReturnType parseSuperInterfaces parseThrowsSignature parseTypeArgument parseTypeArguments parseTypeSig parseTypeSignature parseTypeVariableSignature parseZeroOrMoreFormalTypeParameters parseZeroOrMoreThrowsSignatures parseZeroOrMoreTypeSignatures progress skipIdentifier
sun/reflect/generics/reflectiveObjects/GenericArrayTypeImpl <init> getGenericComponentType make toString
sun/reflect/generics/reflectiveObjects/LazyReflectiveObjectGenerator <init> getFactory getReifier reifyBounds
sun/reflect/generics/reflectiveObjects/ParameterizedTypeImpl <init> equals getActualTypeArguments getRawType make toString validateConstructorArguments
sun/reflect/generics/reflectiveObjects/TypeVariableImpl <clinit> <init> getBounds getName make toString
sun/reflect/generics/reflectiveObjects/WildcardTypeImpl <clinit> <init> getLowerBounds make
sun/reflect/generics/repository/AbstractRepository <init> getFactory getReifier getTree
sun/reflect/generics/repository/ClassRepository <clinit> <init> computeSuperInterfaces computeSuperclass getSuperInterfaces getSuperclass make parse
sun/reflect/generics/repository/ConstructorRepository <init> computeExceptionTypes computeParameterTypes getExceptionTypes getParameterTypes parse
sun/reflect/generics/repository/FieldRepository <init> computeGenericType getGenericType make parse
sun/reflect/generics/repository/GenericDeclRepository <clinit> <init> computeTypeParameters getTypeParameters
sun/reflect/generics/repository/MethodRepository <init> computeReturnType getReturnType make
sun/reflect/generics/scope/AbstractScope <init> getEnclosingScope getRecvr lookup
sun/reflect/generics/scope/ClassScope <init> make
sun/reflect/generics/scope/MethodScope <init> computeEnclosingScope getEnclosingClass make
sun/reflect/generics/tree/ArrayTypeSignature <init> accept getComponentType make
sun/reflect/generics/tree/BottomSignature <clinit> <init> make
sun/reflect/generics/tree/ClassSignature <init> getFormalTypeParameters getSuperInterfaces getSuperclass make
sun/reflect/generics/tree/ClassTypeSignature <init> accept getPath make
sun/reflect/generics/tree/FormalTypeParameter <init> accept getBounds getName make
sun/reflect/generics/tree/IntSignature <clinit> <init> accept make
sun/reflect/generics/tree/MethodTypeSignature <init> getExceptionTypes getFormalTypeParameters getParameterTypes getReturnType make
sun/reflect/generics/tree/SimpleClassTypeSignature <init> getDollar getName getTypeArguments make
sun/reflect/generics/tree/TypeVariableSignature <init> accept getIdentifier make
sun/reflect/generics/tree/VoidDescriptor <clinit> <init> accept make
sun/reflect/generics/tree/Wildcard <clinit> <init> accept getLowerBounds getUpperBounds make
sun/reflect/generics/visitor/Reifier <clinit> <init> getFactory getResult make reifyTypeArguments visitArrayTypeSignature visitClassTypeSignature visitFormalTypeParameter visitIntSignature visitTypeVariableSignature visitVoidDescriptor visitWildcard
sun/security/action/GetBooleanAction <init> privilegedGetProperty run
sun/security/action/GetIntegerAction privilegedGetProperty
sun/security/action/GetPropertyAction <init> privilegedGetProperties privilegedGetProperty run
sun/security/jca/GetInstance checkSuperClass getInstance getService
sun/security/jca/GetInstance$Instance <init>
sun/security/jca/ProviderConfig <clinit> <init> equals expand getProvider shouldLoad
sun/security/jca/ProviderList <clinit> <init> fromSecurityProperties getIndex getProvider getProviderConfig getService providers
sun/security/jca/ProviderList$1 <init>
sun/security/jca/ProviderList$2 <init> run
sun/security/jca/ProviderList$3 <init> get size
sun/security/jca/Providers <clinit> getProviderList getSystemProviderList getThreadProviderList
sun/security/provider/ByteArrayAccess b2iBig64 i2bBig i2bBig4
sun/security/provider/ByteArrayAccess$BE <clinit>
sun/security/provider/DigestBase <clinit> <init> engineDigest engineReset engineUpdate implCompressMultiBlock implCompressMultiBlock0 implCompressMultiBlockCheck
sun/security/provider/FileInputStreamPool <clinit> getInputStream
sun/security/provider/FileInputStreamPool$StreamRef <init>
sun/security/provider/FileInputStreamPool$UnclosableInputStream <init>
sun/security/provider/NativePRNG <clinit> <init> engineNextBytes getEgdUrl initIO isAvailable
sun/security/provider/NativePRNG$1 <init> run
sun/security/provider/NativePRNG$2 <clinit>
sun/security/provider/NativePRNG$Blocking <clinit> isAvailable
sun/security/provider/NativePRNG$NonBlocking <clinit> isAvailable
sun/security/provider/NativePRNG$RandomIO <init> ensureBufferValid getMixRandom implNextBytes readFully
sun/security/provider/NativePRNG$Variant $values <clinit> <init> values
sun/security/provider/SHA <init> implCompress implCompress0 implCompressCheck implDigest implReset resetHashes
sun/security/provider/SecureRandom <init> engineNextBytes engineSetSeed init updateState
sun/security/provider/Sun <init> putEntries
sun/security/provider/SunEntries <clinit> <init> add addWithAlias getDeviceFile getSeedSource iterator
sun/security/provider/SunEntries$1 <init> run
sun/security/util/AbstractAlgorithmConstraints <init> checkAlgorithm getAlgorithms
sun/security/util/CryptoAlgorithmConstraints <clinit> <init> cachedCheckAlgorithm debug permits
sun/security/util/CryptoAlgorithmConstraints$CryptoHolder <clinit>
sun/security/util/Debug <clinit> getInstance isOn
sun/security/util/FilePermCompat <clinit> newPermPlusAltPath
sun/security/util/KnownOIDs $values <clinit> <init> aliases findMatch register registerNames value values
sun/security/util/KnownOIDs$1 <init> registerNames
sun/security/util/KnownOIDs$10 <init> registerNames
sun/security/util/KnownOIDs$2 <init> registerNames
sun/security/util/KnownOIDs$3 <init> registerNames
sun/security/util/KnownOIDs$4 <init> registerNames
sun/security/util/KnownOIDs$5 <init> registerNames
sun/security/util/KnownOIDs$6 <init> registerNames
sun/security/util/KnownOIDs$7 <init> registerNames
sun/security/util/KnownOIDs$8 <init> registerNames
sun/security/util/KnownOIDs$9 <init> registerNames
sun/security/util/LazyCodeSourcePermissionCollection <init> add
sun/security/util/SecurityConstants <clinit>
sun/security/util/SecurityProperties <clinit> getOverridableProperty includedInExceptions privilegedGetOverridable
sun/security/util/SecurityProviderConstants <clinit> getAliases store
sun/security/util/SignatureFileVerifier <clinit> initializeMaxSigFileSize
sun/text/resources/cldr/FormatData <init> getContents
sun/text/resources/cldr/FormatData_en <init> getContents
sun/util/calendar/AbstractCalendar <init> getDayOfWeekDateOnOrBefore
sun/util/calendar/BaseCalendar <clinit> <init> getCalendarDateFromFixedDate getDayOfWeekFromFixedDate getFixedDate getGregorianYearFromFixedDate isLeapYear
sun/util/calendar/BaseCalendar$Date <init> getCachedJan1 getCachedYear hit setCache
sun/util/calendar/CalendarDate <init> getDayOfMonth getDayOfWeek getMonth getYear isNormalized setDayOfMonth setDayOfWeek setLeapYear setMonth setNormalized setYear
sun/util/calendar/CalendarSystem <clinit> <init> getGregorianCalendar
sun/util/calendar/CalendarSystem$GregorianHolder <clinit>
sun/util/calendar/CalendarUtils isGregorianLeapYear
sun/util/calendar/Gregorian <init> newCalendarDate
sun/util/calendar/Gregorian$Date <init> getNormalizedYear setNormalizedYear
sun/util/calendar/ZoneInfo <init> clone getLastRawOffset getOffsets getOffsetsByWall getTimeZone
sun/util/calendar/ZoneInfoFile <clinit> addOldMapping getZoneInfo getZoneInfo0 load readOffset useOldMapping
sun/util/calendar/ZoneInfoFile$1 <init> run
sun/util/cldr/CLDRBaseLocaleDataMetaInfo <clinit> <init> availableLanguageTags getLanguageAliasMap
sun/util/cldr/CLDRCalendarDataProviderImpl <clinit> <init> findValue getFirstDayOfWeek getMinimalDaysInFirstWeek retrieveInteger
sun/util/cldr/CLDRLocaleProviderAdapter <clinit> <init> applyAliases applyParentLocales createLanguageTagSet getAdapterType getCalendarDataProvider getCandidateLocales getParentLocale isSupportedProviderLocale lambda$getCalendarDataProvider$1 lambda$new$0
sun/util/locale/BaseLocale <clinit> <init> convertOldISOCodes createInstance equals getInstance getLanguage getRegion getScript getVariant hashCode
sun/util/locale/BaseLocale$Cache <clinit> <init> createObject normalizeKey
sun/util/locale/BaseLocale$Key <clinit> <init> equals getBaseLocale hashCode normalize
sun/util/locale/InternalLocaleBuilder <clinit> <init> clear clearExtensions getBaseLocale getLocaleExtensions setExtensions setLanguageTag
sun/util/locale/InternalLocaleBuilder$CaseInsensitiveChar <init>
sun/util/locale/LanguageTag <clinit> <init> canonicalizeLanguage getExtensions getExtlangs getLanguage getPrivateuse getRegion getScript getVariants isExtlang isLanguage isRegion isScript isVariant parse parseExtensions parseExtlangs parseLanguage parseLocale parsePrivateuse parseRegion parseScript parseVariants
sun/util/locale/LocaleObjectCache <init> cleanStaleEntries get normalizeKey
sun/util/locale/LocaleObjectCache$CacheEntry <init>
sun/util/locale/LocaleUtils caseIgnoreMatch isAlpha isAlphaNumeric isAlphaNumericString isAlphaString isEmpty isLower isNumeric isNumericString isUpper toLower toLowerString toTitleString toUpperString
sun/util/locale/ParseStatus <init> isError reset
sun/util/locale/StringTokenIterator <init> current currentEnd hasNext isDone next nextDelimiter setStart
sun/util/locale/provider/CalendarDataProviderImpl <init> getAvailableLocales
sun/util/locale/provider/CalendarDataUtility <clinit> findRegionOverride retrieveFirstDayOfWeek retrieveMinimalDaysInFirstWeek
sun/util/locale/provider/CalendarDataUtility$CalendarWeekParameterGetter <clinit> <init> getObject
sun/util/locale/provider/CalendarProviderImpl <init> getInstance isSupportedLocale
sun/util/locale/provider/DateFormatSymbolsProviderImpl <init> getInstance isSupportedLocale
sun/util/locale/provider/DecimalFormatSymbolsProviderImpl <init> getInstance isSupportedLocale
sun/util/locale/provider/JRELocaleProviderAdapter <init> getCalendarProvider getCandidateLocales getDateFormatSymbolsProvider getDecimalFormatSymbolsProvider getLanguageTagSet getLocaleData getLocaleResources getLocaleServiceProvider getNumberFormatProvider lambda$getCalendarProvider$11 lambda$getDateFormatSymbolsProvider$3 lambda$getDecimalFormatSymbolsProvider$4 lambda$getNumberFormatProvider$5
sun/util/locale/provider/LocaleProviderAdapter <clinit> <init> findAdapter forType getAdapter getAdapterPreference toLocaleArray
sun/util/locale/provider/LocaleProviderAdapter$1 <clinit>
sun/util/locale/provider/LocaleProviderAdapter$Type $values <clinit> <init> getAdapterClassName getTextResourcesPackage getUtilResourcesPackage values
sun/util/locale/provider/LocaleResources <clinit> <init> getCalendarData getDecimalFormatSymbolsData getNumberPatterns getNumberStrings removeEmptyReferences
sun/util/locale/provider/LocaleResources$ResourceReference <init>
sun/util/locale/provider/LocaleServiceProviderPool <clinit> <init> findProviders getLocalizedObject getLocalizedObjectImpl getLookupLocales getPool
sun/util/locale/provider/NumberFormatProviderImpl <init> getInstance getIntegerInstance isSupportedLocale
sun/util/logging/PlatformLogger <clinit> toPlatformLevel
sun/util/logging/PlatformLogger$ConfigurableBridge$LoggerConfiguration <init>
sun/util/logging/PlatformLogger$Level $values <clinit> <init>
sun/util/resources/Bundles <clinit> cleanupCache findBundleInCache findBundleOf isValidBundle loadBundleOf of putBundleInCache toOtherBundleName
sun/util/resources/Bundles$1 <init>
sun/util/resources/Bundles$BundleReference <init>
sun/util/resources/Bundles$CacheKey <init> calculateHashCode clone equals getCause getProviders hashCode setLocale
sun/util/resources/LocaleData <clinit> <init> getBundle getCalendarData getDateFormatData getNumberFormatData
sun/util/resources/LocaleData$1 <init> run
sun/util/resources/LocaleData$LocaleDataStrategy <clinit> <init> getCandidateLocales getResourceBundleProviderType inJavaBaseModule toBundleName
sun/util/resources/cldr/CalendarData <init> getContents
sun/util/resources/cldr/provider/CLDRLocaleDataMetaInfo <clinit> <init> availableLanguageTags getType
sun/util/spi/CalendarProvider <init>
)list"
